package dev.hitbox.io.csv;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.hitbox.io.FlatTables;
import dev.hitbox.io.value.NumberText;
import dev.hitbox.query.table.Column;
import dev.hitbox.query.table.Table;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes a table as CSV, under a header. */
public final class CsvTableWriter {
    /** Spreadsheets skip leading blanks, and some take the full-width signs too. */
    private static final Pattern FORMULA = Pattern.compile("[\t\r\n]|\\s*+[-=+@＝＋－＠]");

    private static final Pattern NEGATIVE_NUMBER = Pattern.compile("-\\d++(?:\\.\\d++)?+");

    private CsvTableWriter() {}

    public static void write(OutputStream stream, Table table) {
        List<Column> columns = FlatTables.of(table).columns();
        List<IntFunction<String>> cells =
                columns.stream().map(CsvTableWriter::cells).toList();
        try (CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(stream)) {
            csv.writeRecord(columns.stream().map(Column::name).toList());
            var record = new String[cells.size()];
            for (int row = 0; row < table.rows(); row++) {
                for (int k = 0; k < record.length; k++) {
                    record[k] = cells.get(k).apply(row);
                }
                csv.writeRecord(record);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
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
        return runs ? "'" + text : text;
    }
}
