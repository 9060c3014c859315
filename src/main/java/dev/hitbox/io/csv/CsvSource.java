package dev.hitbox.io.csv;

import dev.hitbox.io.InputFile;
import dev.hitbox.io.ReadContext;
import dev.hitbox.io.ShapeSource;
import dev.hitbox.io.csv.LayoutSearch.CsvLayout;
import dev.hitbox.io.csv.NumberParser.DecimalMark;
import dev.hitbox.io.shape.ShapeSink;
import dev.hitbox.io.table.Header;
import dev.hitbox.io.table.Row;
import dev.hitbox.io.table.Rows;
import dev.hitbox.io.table.Sample;
import dev.hitbox.io.table.TableOptions;
import dev.hitbox.io.table.TableReader;
import dev.hitbox.io.table.TableReader.TablePreview;
import dev.hitbox.io.table.WellKnownGeometry;
import dev.hitbox.io.text.StrictReader;
import dev.hitbox.option.Option;
import dev.hitbox.option.ValueType.Choice;
import java.nio.charset.StandardCharsets;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A table with a shape in each row. */
public final class CsvSource implements ShapeSource {
    static final Option<DecimalMark> DECIMAL = new Option<>(
            "decimal",
            Choice.of(DecimalMark.class),
            "For CSV: the decimal mark, where the file's numbers leave it in doubt.");

    @Override
    public String description() {
        return "CSV";
    }

    @Override
    public List<Option<?>> options() {
        return Stream.<Option<?>>concat(TableOptions.OPTIONS.stream(), Stream.of(DECIMAL))
                .toList();
    }

    @Override
    public boolean marksItsEnd() {
        return false;
    }

    @Override
    public boolean recognises(InputFile file) {
        return file.kind() == InputFile.Kind.TEXT || file.kind() == InputFile.Kind.EMPTY;
    }

    @Override
    public void read(InputFile file, ReadContext context, ShapeSink sink) {
        try (var held = context.budget().hold(0)) {
            var options = new TableOptions(context);
            var text = new BlockCutter(StrictReader.marking(file.utf8(), StandardCharsets.UTF_8), held);
            if (options.isYolo()) {
                LineFormats.readYolo(file, text, context, sink);
            } else if (file.kind() == InputFile.Kind.EMPTY) {
                // Without a header it is a table of no rows, such as the labels of a blank image.
                if (options.geometryPositions().length == 0) {
                    throw file.emptyFault();
                }
            } else if (WellKnownGeometry.beginsList(text.start().stripLeading())) {
                LineFormats.readWkt(file, text, context, sink);
            } else {
                readTable(file, text, options, context, sink);
            }
        }
    }

    private static void readTable(
            InputFile file, BlockCutter text, TableOptions options, ReadContext context, ShapeSink sink) {
        CsvLayout layout = LayoutSearch.find(text.start(), options, context.budget());
        char separator = layout.separator();
        text.from(
                layout.offset(),
                separator,
                separator == '\t' ? new TsvQuotes(layout.header().size() - 1) : null);
        var numbers = new NumberParser(context.options().find(DECIMAL));
        var rows = new CsvRows(text, layout, numbers, context.budget());
        var sample = new Sample(rows.first(Sample.MAX_ROWS));
        var reader = new TableReader(
                file, new TablePreview(layout.header(), sample, CsvRow.LOCATOR, Header.ABSENT), context, sink);
        BitSet columns = reader.numberColumns();
        Consumer<CsvRow> byRow = row -> {
            refuseIfEnclosingRows(row, separator, columns);
            try {
                reader.add(row);
            } catch (NumberParser.Undecided e) {
                numbers.settle(row, () -> rows.from(row), columns, separator)
                        .ifPresent(ambiguity -> context.ambiguities().add(file, ambiguity));
                reader.add(row);
            }
        };
        rows.forEach(
                columns, some -> reader.addAll(new Slice(some, layout.header().size()), i -> byRow.accept(some[i])));
        reader.finish();
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Slice(CsvRow[] rows, int width) implements Rows {
        @Override
        public int size() {
            return rows.length;
        }

        @Override
        public Row get(int index) {
            return rows[index];
        }

        @Override
        public double[] plainNumbers(int column) {
            var numbers = new double[rows.length];
            for (int i = 0; i < numbers.length; i++) {
                CsvRow row = rows[i];
                numbers[i] = row.size() > width || row.spansLines() ? Double.NaN : row.plainNumber(column);
            }
            return numbers;
        }
    }

    /** Refuses a record whose lines would each be a row with the numbers of a shape, were its quotes taken as text. */
    private static void refuseIfEnclosingRows(CsvRow row, char separator, BitSet numberColumns) {
        if (!row.spansLines() || row.size() <= 2) {
            return;
        }
        boolean hidesShapes = String.join("" + separator, row.texts())
                .lines()
                .map(line -> line.split(Pattern.quote("" + separator), -1))
                .allMatch(cells -> cells.length == row.size() && holdsNumbers(cells, numberColumns));
        if (hidesShapes && row.texts().stream().anyMatch(cell -> cell.lines().count() > 1)) {
            throw row.fault(
                    Header.ABSENT,
                    "A quoted cell that opens here encloses whole rows. If its quotation marks are text, double them and put those cells in quotes. If it is one cell, take out its line breaks.");
        }
    }

    private static boolean holdsNumbers(String[] cells, BitSet columns) {
        List<String> filled = columns.stream()
                .filter(column -> column < cells.length && !cells[column].isBlank())
                .mapToObj(column -> cells[column])
                .toList();
        return !filled.isEmpty() && filled.stream().allMatch(Sample::isNumeric);
    }
}
