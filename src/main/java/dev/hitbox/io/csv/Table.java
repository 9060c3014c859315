package dev.hitbox.io.csv;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.io.InputFile;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The table in a text file: its header, a sample of its rows, and then all of them. */
final class Table {
    /** How many bytes are searched for the header. */
    private static final int START = 1 << 16;

    private static final int SAMPLE_ROWS = 200;

    private final Header header;
    private final Remainder remainder;
    private final String start;
    private final boolean padded;
    private final Budget budget;
    private final List<Row> sample = new ArrayList<>();
    private Records records;

    /** Whether {@link #records} stops at the end of the start, where a row is known to end. */
    private boolean divided;

    private Table(Remainder remainder, Budget budget) {
        this.remainder = remainder;
        this.budget = budget;
        String text = remainder.start(START);
        header = HeaderSearch.in(text, budget);
        start = text.substring(header.offset());
        padded = remainder.startWasAll() || showsPadding(start, header.separator());
        divided = !remainder.startWasAll() && endsBetweenRows(start);
        records = records(start, divided ? Reader.nullReader() : remainder.reader(), 0);
        next();
        takeSample();
    }

    static Table find(InputFile document, Budget budget) {
        if (document.kind() == InputFile.Kind.EMPTY) {
            throw InvalidInputException.of("The file is empty. Send a CSV with a header such as x,y,width,height.");
        }
        return new Table(new Remainder(document.utf8()), budget);
    }

    /** Allowing spaces around quotes is slow, so a long file must show early that it needs that. */
    private static boolean showsPadding(String text, char separator) {
        return text.contains(separator + " ") || text.contains(" \"") || text.contains("\" ");
    }

    /** Below the header, a quote might hold the last line end in a cell. */
    private static boolean endsBetweenRows(String text) {
        int headerEnd = text.lines().findFirst().orElse("").length();
        return text.endsWith("\n") && text.indexOf('"', headerEnd) < 0;
    }

    private void takeSample() {
        long bytes = 0;
        for (Row row; sample.size() < SAMPLE_ROWS && bytes < START && (row = next()) != null; ) {
            Row copy = row.copy();
            bytes += copy.bytes();
            sample.add(copy);
        }
        budget.reserve(bytes);
    }

    Header header() {
        return header;
    }

    char separator() {
        return header.separator();
    }

    /** What the first rows hold in a column, without the blanks. */
    List<String> sample(int column) {
        return sample.stream()
                .filter(row -> row.has(column))
                .map(row -> row.text(column))
                .toList();
    }

    /**
     * A row is valid only until the action returns.
     *
     * @param shortcut given the file's line end, takes rows in the action's place, from the end of the start on
     */
    void forEachRow(Consumer<Row> action, Function<String, Remainder.RowTaker> shortcut) {
        sample.forEach(action);
        records.forEach(action);
        if (divided) {
            parseRemainder(remainder.offerRows(shortcut.apply(start.endsWith("\r\n") ? "\r\n" : "\n")));
            records.forEach(action);
        }
    }

    private @Nullable Row next() {
        Row row = records.next();
        if (row != null || !divided) {
            return row;
        }
        parseRemainder(0);
        return records.next();
    }

    /** Points {@link #records} at what the start, and a shortcut after it, have left. */
    private void parseRemainder(int rowsTaken) {
        divided = false;
        records = records("", remainder.reader(), (int) start.lines().count() + rowsTaken);
    }

    private Records records(String text, Reader rest, int linesAfterHeader) {
        return new Records(text, rest, header.separator(), header.line() + linesAfterHeader, padded, budget);
    }
}
