package dev.hitbox.io.csv;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.Violation;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.ReadContext;
import dev.hitbox.io.shape.ShapeSink;
import dev.hitbox.io.table.Header;
import dev.hitbox.io.table.Sample;
import dev.hitbox.io.table.TableOptions;
import dev.hitbox.io.table.TableReader;
import dev.hitbox.option.Options;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Passes a CSV's rows to a {@link TableReader}, holding them back while the decimal mark is in doubt. */
final class CsvShapes {
    private final CsvLayout layout;
    private final TableReader reader;
    private final NumberParser numbers;
    private final Consumer<Violation> ambiguities;
    private final Budget budget;

    /** The rows from the first number such as 1,234 on, until another shows what the comma means. */
    private final Deque<CsvRow> waiting = new ArrayDeque<>();

    private CsvShapes(
            CsvLayout layout,
            TableReader reader,
            NumberParser numbers,
            Consumer<Violation> ambiguities,
            Budget budget) {
        this.layout = layout;
        this.ambiguities = ambiguities;
        this.reader = reader;
        this.numbers = numbers;
        this.budget = budget;
    }

    static void read(InputFile file, ReadContext context, ShapeSink sink) {
        Options options = context.options();
        var tableOptions = new TableOptions(context);
        if (file.kind() == InputFile.Kind.EMPTY) {
            // Without a header it is a table of no rows, such as the labels of a blank image.
            if (tableOptions.geometryPositions().length > 0) {
                return;
            }
            throw file.emptyFault();
        }
        var numbers = new NumberParser(options.find(CsvSource.DECIMAL));

        CsvTable table = CsvTable.find(file, tableOptions, numbers, context.budget());
        var reader = new TableReader(file, table.head(), tableOptions, context, sink);
        new CsvShapes(
                        table.layout(),
                        reader,
                        numbers,
                        ambiguity -> context.ambiguities().add(file, ambiguity),
                        context.budget())
                .readAll(table);
    }

    private void readAll(CsvTable table) {
        CsvBlocks blocks = table.readFirstRows(this::add);
        if (!blocks.isFinished()) {
            reader.boxColumns()
                    .map(boxes -> new ParallelBoxReader(blocks, layout, boxes, numbers, budget))
                    .ifPresent(boxes -> boxes.read(this::add, () -> !waiting.isEmpty()));
            blocks.rest().forEach(this::add);
        }
        if (!waiting.isEmpty()) {
            numbers.settle(List.copyOf(waiting), layout.separator()).ifPresent(ambiguities);
            readWaiting();
        }
        reader.finish();
    }

    private void add(CsvRow row) {
        if (row.enclosesRows(layout.separator()) && hidesShapes(row)) {
            throw row.fault(
                    Header.ABSENT,
                    "A quoted cell that opens here encloses whole rows. If its quotation marks are text, double them and put those cells in quotes. If it is one cell, take out its line breaks.");
        }
        if (!waiting.isEmpty() || !tryToRead(row)) {
            hold(row);
        }
    }

    /** Whether each line of the record would have the numbers of a shape, were its quotes taken as text. */
    private boolean hidesShapes(CsvRow row) {
        String separator = String.valueOf(layout.separator());
        int[] columns = reader.numberColumns(row).toArray();
        return columns.length > 0
                && String.join(separator, row.texts())
                        .lines()
                        .map(line -> line.split(Pattern.quote(separator), -1))
                        .allMatch(cells -> cells.length == row.size()
                                && IntStream.of(columns)
                                        .allMatch(column -> column < cells.length && Sample.isNumeric(cells[column])));
    }

    private void hold(CsvRow row) {
        CsvRow copy = row.copy();
        budget.reserve(copy.bytes());
        waiting.add(copy);
        if (reader.numberColumns(row).anyMatch(column -> numbers.learnFrom(row, column))) {
            readWaiting();
        }
    }

    private void readWaiting() {
        for (CsvRow row = waiting.poll(); row != null; row = waiting.poll()) {
            reader.add(row);
            budget.release(row.bytes());
        }
    }

    /** False if the row has to wait. */
    private boolean tryToRead(CsvRow row) {
        try {
            reader.add(row);
            return true;
        } catch (NumberParser.Undecided e) {
            return false;
        }
    }
}
