package dev.hitbox.io.csv;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.io.InputFile;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PushbackReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.CharBuffer;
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
    private final Budget budget;
    private final List<Row> sample = new ArrayList<>();
    private final RecordReader records;

    private Table(PushbackReader text, Budget budget) throws IOException {
        this.budget = budget;
        var buffer = CharBuffer.allocate(START);
        while (buffer.hasRemaining() && text.read(buffer) >= 0) {
            budget.checkDeadline();
        }
        String start = buffer.flip().toString();
        header = HeaderSearch.in(start, budget);
        String table = start.substring(header.offset());
        text.unread(table.toCharArray());
        boolean padded = start.length() < START || showsPadding(table, header.separator());
        Reader rows = header.separator() == '\t'
                ? new TsvQuoteEscaper(text, header.names().size())
                : text;
        records = new RecordReader(rows, header.separator(), header.line(), padded, budget);
        records.next();
        takeSample();
    }

    static Table find(InputFile file, Budget budget) {
        if (file.kind() == InputFile.Kind.EMPTY) {
            throw InvalidInputException.of("The file is empty. Send a CSV with a header such as x,y,width,height.");
        }
        try {
            return new Table(
                    new PushbackReader(new InputStreamReader(file.utf8(), StandardCharsets.UTF_8), START), budget);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Allowing spaces around quotes is slow, so a long file must show early that it needs that. */
    private static boolean showsPadding(String text, char separator) {
        return text.contains(separator + " ") || text.contains(" \"") || text.contains("\" ");
    }

    private void takeSample() {
        long bytes = 0;
        for (Row row; sample.size() < SAMPLE_ROWS && bytes < START && (row = records.next()) != null; ) {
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

    /** A row is valid only until the action returns. */
    void forEachRow(Consumer<Row> action) {
        sample.forEach(action);
        records.forEach(action);
    }
}
