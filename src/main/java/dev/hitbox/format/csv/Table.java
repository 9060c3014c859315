package dev.hitbox.format.csv;

import dev.hitbox.format.Document;
import dev.hitbox.guard.Budget;
import dev.hitbox.guard.InvalidInputException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The table in a text file: its header, a sample of its rows, and then all of them. */
final class Table {
    /** How many characters are searched for the header. */
    private static final int START = 1 << 16;

    private static final int SAMPLE_ROWS = 200;

    private final Header header;
    private final Records records;
    private final List<Row> sample = new ArrayList<>();

    private Table(Header header, Records records, Budget budget) {
        this.header = header;
        this.records = records;
        records.next();
        long bytes = 0;
        for (Row row; sample.size() < SAMPLE_ROWS && bytes < START && (row = records.next()) != null; ) {
            Row copy = row.copy();
            bytes += copy.bytes();
            sample.add(copy);
        }
        budget.reserve(bytes);
    }

    static Table find(Document document, Budget budget) {
        if (document.kind() == Document.Kind.EMPTY) {
            throw InvalidInputException.of("The file is empty. Send a CSV with a header such as x,y,width,height.");
        }
        var text = new InputStreamReader(document.utf8(), StandardCharsets.UTF_8);
        String start = start(text);
        Header header = HeaderSearch.in(start, budget);
        String table = start.substring(header.offset());
        boolean padded = start.length() < START
                || table.contains(header.separator() + " ")
                || table.contains(" \"")
                || table.contains("\" ");
        return new Table(header, new Records(table, text, header.separator(), header.line(), padded, budget), budget);
    }

    private static String start(Reader text) {
        var start = new StringBuilder();
        var block = new char[2048];
        try {
            for (int count; start.length() < START && (count = text.read(block)) >= 0; ) {
                start.append(block, 0, count);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return start.toString();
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

    /** A row is valid only until the action returns. */
    void forEachRow(Consumer<Row> action) {
        sample.forEach(action);
        for (Row row = records.next(); row != null; row = records.next()) {
            action.accept(row);
        }
    }
}
