package dev.hitbox.io.csv;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Parallel;
import dev.hitbox.io.table.FlatTables;
import dev.hitbox.query.table.Column;
import dev.hitbox.query.table.Table;
import dev.hitbox.value.NumberText;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes a table as CSV, under a header. Idle cores write runs of its rows into memory, which are then sent in order. */
public final class CsvTableWriter {
    /** Spreadsheets skip leading blanks, and some take the full-width signs too. */
    private static final Pattern FORMULA = Pattern.compile("[\t\r\n]|\\s*+[-=+@＝＋－＠]");

    /** Where a spreadsheet that splits at semicolons or tabs starts a cell. It sees no quotes there, so lines end too. */
    private static final Pattern INNER_FORMULA = Pattern.compile("[;\t\r\n](?=[ \"\f\\x0B]*+[-=+@＝＋－＠])");

    private static final Pattern NEGATIVE_NUMBER = Pattern.compile("-\\d++(?:\\.\\d++)?+");

    private static final int ROWS_PER_TASK = 2048;
    private static final int TASKS_AT_ONCE = 16;

    /** A task stops once it passes this, since callers' ids may be of any length. */
    private static final int MAX_CHARACTERS_PER_TASK = 1 << 17;

    /** Rows as they were written ahead of their turn, up to but not including {@code end}. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Chunk(byte[] bytes, int end) {}

    private CsvTableWriter() {}

    public static void write(OutputStream stream, Table table, Budget budget) {
        Column[] columns = FlatTables.of(table).columns().toArray(Column[]::new);
        Column[] header = Stream.of(columns)
                .map(column -> new Column.Texts("", row -> column.name()))
                .toArray(Column[]::new);
        try {
            stream.write(chunk(header, 0, 1).bytes);
            for (int first = 0; first < table.rows(); first += TASKS_AT_ONCE * ROWS_PER_TASK) {
                writeAtOnce(
                        stream, columns, first, Math.min(table.rows(), first + TASKS_AT_ONCE * ROWS_PER_TASK), budget);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void writeAtOnce(OutputStream stream, Column[] columns, int from, int to, Budget budget)
            throws IOException {
        var chunks = new Chunk[(to - from - 1) / ROWS_PER_TASK + 1];
        Parallel.forRanges(
                budget,
                to - from,
                ROWS_PER_TASK,
                own -> (first, end) -> chunks[first / ROWS_PER_TASK] = chunk(columns, from + first, from + end));
        for (int row = from; row < to; ) {
            int task = (row - from) / ROWS_PER_TASK;
            int first = from + task * ROWS_PER_TASK;
            Chunk chunk = row == first ? chunks[task] : chunk(columns, row, Math.min(to, first + ROWS_PER_TASK));
            stream.write(chunk.bytes);
            row = chunk.end;
        }
    }

    private static Chunk chunk(Column[] columns, int from, int to) {
        var text = new StringBuilder();
        int row = from;
        for (; row < to && text.length() < MAX_CHARACTERS_PER_TASK; row++) {
            for (int k = 0; k < columns.length; k++) {
                append(text, columns[k], row);
                text.append(k + 1 < columns.length ? ',' : '\n');
            }
        }
        return new Chunk(text.toString().getBytes(StandardCharsets.UTF_8), row);
    }

    private static void append(StringBuilder text, Column column, int row) {
        if (column instanceof Column.Integers integers) {
            text.append(integers.values().applyAsLong(row));
        } else if (column instanceof Column.Texts texts) {
            String cell = texts.values().apply(row);
            if (cell != null) {
                text.append(isPlain(cell) ? cell : quoted(inert(cell)));
            }
        } else if (column instanceof Column.Numbers numbers) {
            text.append(NumberText.text(numbers.values().applyAsDouble(row)));
        } else if (column instanceof Column.Flags flags) {
            text.append(flags.values().test(row));
        } else {
            text.append(Objects.requireNonNullElse(
                    FlatTables.text(((Column.Values) column).values().apply(row)), ""));
        }
    }

    /** Whether it needs neither quotes nor an apostrophe, as most texts do not. */
    private static boolean isPlain(String cell) {
        for (int i = 0; i < cell.length(); i++) {
            char c = cell.charAt(i);
            if (c < ' ' || c == '"' || c == ',' || c == ';') {
                return false;
            }
        }
        return cell.isEmpty() || Character.isLetterOrDigit(cell.charAt(0));
    }

    /** An apostrophe makes a spreadsheet show what it would otherwise run. */
    private static String inert(String cell) {
        boolean runs = FORMULA.matcher(cell).lookingAt()
                && !NEGATIVE_NUMBER.matcher(cell).matches();
        return (runs ? "'" : "") + INNER_FORMULA.matcher(cell).replaceAll("$0'");
    }

    /** In quotes if it needs them. It is written as a second field, since FastCSV quotes a first that starts with #. */
    private static String quoted(String cell) {
        var line = new StringWriter();
        CsvWriter.builder()
                .lineDelimiter(LineDelimiter.LF)
                .bufferSize(0)
                .build(line)
                .writeRecord("", cell);
        return line.getBuffer().substring(1, line.getBuffer().length() - 1);
    }
}
