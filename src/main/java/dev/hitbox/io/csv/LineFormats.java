package dev.hitbox.io.csv;

import dev.hitbox.budget.Reservation;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.ReadContext;
import dev.hitbox.io.csv.LayoutSearch.CsvLayout;
import dev.hitbox.io.csv.NumberParser.DecimalMark;
import dev.hitbox.io.shape.ShapeSink;
import dev.hitbox.io.table.Header;
import dev.hitbox.io.table.Sample;
import dev.hitbox.io.table.TableOptions;
import dev.hitbox.io.table.TableReader;
import dev.hitbox.io.table.TableReader.TablePreview;
import dev.hitbox.io.table.WellKnownGeometry;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads the formats whose lines do not share columns, by making each record a row of a table: YOLO's labels, and WKT. */
final class LineFormats {
    /** A box's cells keep their places, so that a fault names the right one. */
    private static final Header YOLO = Header.of(
            List.of(TableOptions.YOLO_CLASS, "centerX", "centerY", "width", "height", "score", "points", "type"), 0);

    private static final Header WKT = Header.of(List.of("wkt"), 0);

    private final NumberParser numbers = new NumberParser(DecimalMark.POINT);
    private final CsvRows lines;
    private final TableReader reader;

    // The geometry that is being joined: its text, its first line, and how many of its brackets are open.
    private final StringBuilder geometry = new StringBuilder();
    private int first;
    private int depth;

    private LineFormats(InputFile file, BlockCutter text, Header header, ReadContext context, ShapeSink sink) {
        char separator = header.equals(YOLO) ? ' ' : '\t';
        lines = new CsvRows(
                text.from(0, separator, null), new CsvLayout(header, separator, 1, 0), numbers, context.budget());
        reader = new TableReader(
                file, new TablePreview(header, new Sample(List.of()), CsvRow.LOCATOR, Header.ABSENT), context, sink);
    }

    /** Each line is a class, then a box by its centre or a polygon, then perhaps a score. */
    static void readYolo(InputFile file, BlockCutter text, ReadContext context, ShapeSink sink) {
        if (file.stem().equalsIgnoreCase("classes")) {
            // LabelImg and Label Studio save the names of the classes beside the labels.
            return;
        }
        var labels = new LineFormats(file, text, YOLO, context, sink);
        labels.lines.forEach(new BitSet(), some -> Stream.of(some).forEach(labels::addLabel));
        labels.reader.finish();
    }

    private void addLabel(CsvRow line) {
        if (line.text(0).startsWith("#")) {
            return;
        }
        List<String> cells = line.texts();
        int numbers = (cells.size() - 1) / 2 * 2;
        if (numbers < 4) {
            throw line.fault(
                    Header.ABSENT,
                    "A YOLO label is a class and then at least four numbers, with spaces between. Leave out other files, such as a list of classes.");
        }
        if (hasCodesAfterBox(line)) {
            throw line.fault(
                    Header.ABSENT,
                    "This looks like a box with keypoints or a track's id after it. To read the box, replace yolo by columns=layer:1,centerX:2,centerY:3,width:4,height:5.");
        }
        String score = line.text(1 + numbers);
        List<String> shape = cells.subList(1, 1 + numbers);
        if (numbers == 4) {
            add(line.line(), cells.get(0), shape.get(0), shape.get(1), shape.get(2), shape.get(3), score, "", "aabb");
        } else {
            String points = IntStream.range(0, numbers / 2)
                    .mapToObj(i -> shape.get(2 * i) + "," + shape.get(2 * i + 1))
                    .collect(Collectors.joining(" "));
            add(line.line(), cells.get(0), "", "", "", "", score, points, "polygon");
        }
    }

    /** After fractions of an image, a whole number above 1 is neither a coordinate nor a score. */
    private static boolean hasCodesAfterBox(CsvRow line) {
        return IntStream.range(5, line.size()).mapToDouble(line::plainNumber).anyMatch(n -> n > 1 && n == Math.rint(n))
                && IntStream.range(1, 5).mapToDouble(line::plainNumber).allMatch(n -> n >= 0 && n <= 1)
                && IntStream.range(1, 5).mapToDouble(line::plainNumber).anyMatch(n -> n != Math.rint(n));
    }

    /** A geometry goes on over the next lines while a bracket is open, or the first is still to come. */
    static void readWkt(InputFile file, BlockCutter text, ReadContext context, ShapeSink sink) {
        var list = new LineFormats(file, text, WKT, context, sink);
        try (var held = context.budget().hold(0)) {
            list.lines.forEach(new BitSet(), some -> Stream.of(some).forEach(line -> list.join(line, held)));
            list.add(list.first, list.geometry.toString());
        }
        list.reader.finish();
    }

    private void join(CsvRow line, Reservation held) {
        String text =
                line.size() == 1 ? line.text(0) : String.join(" ", line.texts()).strip();
        if (first > 0 && depth <= 0 && !text.startsWith("(")) {
            add(first, geometry.toString());
            geometry.setLength(0);
            first = 0;
            depth = 0;
        }
        first = first > 0 ? first : line.line();
        depth += line.isComment() ? 0 : WellKnownGeometry.openBrackets(text);
        held.resize(Math.max(held.bytes(), 8L * (geometry.length() + text.length())));
        geometry.append(geometry.isEmpty() ? "" : " ").append(text);
    }

    private void add(int line, String... cells) {
        reader.add(CsvBlock.row(numbers, line, cells));
    }
}
