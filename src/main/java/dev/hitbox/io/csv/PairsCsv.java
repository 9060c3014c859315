package dev.hitbox.io.csv;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.hitbox.broadphase.Pair;
import dev.hitbox.io.Names;
import dev.hitbox.io.NumberText;
import dev.hitbox.narrowphase.Contact;
import dev.hitbox.query.pairs.PairsAnswer;
import dev.hitbox.query.pairs.PairsQuery;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** Writes the answer of a pairs query as a table. */
public final class PairsCsv {
    private static final List<String> PAIR_COLUMNS = List.of("a", "b", "idA", "idB");
    private static final List<String> CONTACT_COLUMNS = List.of(
            "collides",
            "relation",
            "distance",
            "depth",
            "normalX",
            "normalY",
            "pointAX",
            "pointAY",
            "pointBX",
            "pointBY",
            "area",
            "iou",
            "aInsideB",
            "bInsideA",
            "boundsOverlapX",
            "boundsOverlapY");

    /** Spreadsheets skip leading blanks, and some take the full-width signs too. */
    private static final Pattern FORMULA = Pattern.compile("[\t\r\n]|\\s*+[-=+@＝＋－＠]");

    private static final Pattern NEGATIVE_NUMBER = Pattern.compile("-\\d++(?:\\.\\d++)?+");

    private PairsCsv() {}

    public static void write(OutputStream stream, PairsQuery query, PairsAnswer answer) {
        try (CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(stream)) {
            if (query.detail() == PairsQuery.Detail.COUNT) {
                csv.writeRecord("count").writeRecord(Long.toString(answer.count()));
                return;
            }
            var header = new ArrayList<>(PAIR_COLUMNS);
            header.addAll(query.detail() == PairsQuery.Detail.CONTACTS ? CONTACT_COLUMNS : List.of());
            csv.writeRecord(header);
            for (int i = 0; i < answer.pairs().size(); i++) {
                csv.writeRecord(row(query, answer, i));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<String> row(PairsQuery query, PairsAnswer answer, int i) {
        int a = Pair.first(answer.pairs().get(i));
        int b = Pair.second(answer.pairs().get(i));
        var cells = new ArrayList<>(List.of(
                Integer.toString(a),
                Integer.toString(b),
                asText(query.shapes().id(a)),
                asText(query.second().id(b))));
        if (query.detail() == PairsQuery.Detail.CONTACTS) {
            addContact(cells, answer.contacts().get(i));
        }
        return cells;
    }

    private static void addContact(List<String> cells, Contact c) {
        cells.addAll(List.of(Boolean.toString(c.collides()), Names.label(c.relation())));
        addNumbers(cells, c.distance(), c.depth(), c.normal().x(), c.normal().y());
        addNumbers(
                cells,
                c.pointA().x(),
                c.pointA().y(),
                c.pointB().x(),
                c.pointB().y(),
                c.area(),
                c.iou());
        cells.addAll(List.of(Boolean.toString(c.aInsideB()), Boolean.toString(c.bInsideA())));
        addNumbers(cells, c.boundsOverlap().x(), c.boundsOverlap().y());
    }

    private static void addNumbers(List<String> cells, double... numbers) {
        DoubleStream.of(numbers).mapToObj(NumberText::text).forEach(cells::add);
    }

    /** An apostrophe makes a spreadsheet show what it would otherwise run. */
    private static String asText(@Nullable String id) {
        if (id == null) {
            return "";
        }
        return FORMULA.matcher(id).lookingAt() && !NEGATIVE_NUMBER.matcher(id).matches() ? "'" + id : id;
    }
}
