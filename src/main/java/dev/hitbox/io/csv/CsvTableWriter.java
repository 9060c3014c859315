package dev.hitbox.io.csv;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Parallel;
import dev.hitbox.io.table.FlatTables;
import dev.hitbox.query.table.Column;
import dev.hitbox.query.table.Table;
import dev.hitbox.value.NumberText;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes a table as CSV, under a header. Idle cores write runs of its rows into memory, which are then sent in order. */
public final class CsvTableWriter {
    /** Spreadsheets skip leading blanks, and some take the full-width signs too. */
    private static final Pattern FORMULA = Pattern.compile("[\t\r\n]|\\s*+[-=+@＝＋－＠]");

    /** Where a spreadsheet that splits at semicolons or tabs starts a cell. It sees no quotes there, so lines end too. */
    private static final Pattern INNER_FORMULA = Pattern.compile("[;\t\r\n](?=[ \"\f\\x0B]*+[-=+@＝＋－＠])");

    private static final Pattern NEGATIVE_NUMBER = Pattern.compile("-\\d++(?:\\.\\d++)?+");

    private static final int ROWS_PER_TASK = 2048;
    private static final int TASKS_AT_ONCE = 16;

    /** A task stops before it passes this, since callers' ids may be of any length. */
    private static final int MAX_CHARACTERS_PER_TASK = 1 << 17;

    private static final int TYPICAL_CELL_BYTES = 8;

    /** Rows as they were written ahead of their turn, up to but not including {@code end}. */
    private record Chunk(ByteArrayOutputStream bytes, int end) {}

    private final List<IntFunction<String>> cells;
    private final int rows;

    private CsvTableWriter(Table table) {
        this.cells = table.columns().stream().map(CsvTableWriter::cells).toList();
        this.rows = table.rows();
    }

    public static void write(OutputStream stream, Table table, Budget budget) {
        Table flat = FlatTables.of(table);
        try (CsvWriter csv = csv(stream)) {
            csv.writeRecord(
                    flat.columns().stream().map(column -> asText(column.name())).toList());
            csv.flush();
            var writer = new CsvTableWriter(flat);
            for (int first = 0; first < flat.rows(); first += TASKS_AT_ONCE * ROWS_PER_TASK) {
                writer.writeAtOnce(first, csv, stream, budget);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void writeAtOnce(int first, CsvWriter csv, OutputStream stream, Budget budget) throws IOException {
        var chunks = new Chunk[Math.min(TASKS_AT_ONCE, (rows - first - 1) / ROWS_PER_TASK + 1)];
        Parallel.run(budget, chunks.length, own -> i -> chunks[i] = chunk(first + i * ROWS_PER_TASK));
        for (int i = 0; i < chunks.length; i++) {
            chunks[i].bytes.writeTo(stream);
            if (writeRows(csv, chunks[i].end, first + (i + 1) * ROWS_PER_TASK, Long.MAX_VALUE) > chunks[i].end) {
                csv.flush();
            }
        }
    }

    private Chunk chunk(int first) {
        var bytes =
                new ByteArrayOutputStream(TYPICAL_CELL_BYTES * cells.size() * Math.min(ROWS_PER_TASK, rows - first));
        try (CsvWriter csv = csv(bytes)) {
            return new Chunk(bytes, writeRows(csv, first, first + ROWS_PER_TASK, MAX_CHARACTERS_PER_TASK));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns the first row that it has not written. */
    private int writeRows(CsvWriter csv, int from, int to, long maxCharacters) {
        var record = new String[cells.size()];
        long characters = 0;
        int row = from;
        for (; row < Math.min(to, rows); row++) {
            for (int k = 0; k < record.length; k++) {
                record[k] = cells.get(k).apply(row);
                characters += record[k].length();
            }
            if (characters > maxCharacters) {
                break;
            }
            csv.writeRecord(record);
        }
        return row;
    }

    private static CsvWriter csv(OutputStream stream) {
        return CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(stream);
    }

    private static IntFunction<String> cells(Column column) {
        if (column instanceof Column.Integers integers) {
            return row -> Long.toString(integers.values().applyAsLong(row));
        }
        if (column instanceof Column.Numbers numbers) {
            return row -> NumberText.text(numbers.values().applyAsDouble(row));
        }
        if (column instanceof Column.Flags flags) {
            return row -> Boolean.toString(flags.values().test(row));
        }
        if (column instanceof Column.Values values) {
            return row ->
                    Objects.requireNonNullElse(FlatTables.text(values.values().apply(row)), "");
        }
        return row -> asText(((Column.Texts) column).values().apply(row));
    }

    /** An apostrophe makes a spreadsheet show what it would otherwise run. */
    private static String asText(@Nullable String text) {
        if (text == null || text.isEmpty()) {
            return "";
        }
        boolean runs = !Character.isLetterOrDigit(text.charAt(0))
                && FORMULA.matcher(text).lookingAt()
                && !NEGATIVE_NUMBER.matcher(text).matches();
        String inert = maySplit(text) ? INNER_FORMULA.matcher(text).replaceAll("$0'") : text;
        return runs ? "'" + inert : inert;
    }

    private static boolean maySplit(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) == ';' || text.charAt(i) < ' ') {
                return true;
            }
        }
        return false;
    }
}
