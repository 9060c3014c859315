package dev.hitbox.io.csv;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Violations;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.io.InputFile;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Reads a table with a shape in each row. */
public final class CsvShapes {
    private final Budget budget;
    private final Consumer<TaggedShape> sink;
    private final Columns columns;
    private final NumberParser numbers;
    private final RowShapes shapes;
    private final Violations faults = new Violations();

    /** The rows from the first number such as 1,234 on, until another shows what the comma means. */
    private final List<Row> waiting = new ArrayList<>();

    private CsvShapes(Table table, CsvOptions options, Budget budget, Consumer<TaggedShape> sink) {
        this.budget = budget;
        this.sink = sink;
        this.columns = new Columns(table, options);
        this.numbers = new NumberParser(options.decimal());
        this.shapes = new RowShapes(columns, numbers, options, budget);
    }

    /**
     * Hands over the shapes in order, each counted against the budget. Whoever keeps them reserves their memory.
     *
     * @throws InvalidInputException with the line and column of up to twenty faults
     */
    public static void read(
            InputFile file, CsvOptions options, Budget budget, Warnings warnings, Consumer<TaggedShape> sink) {
        String prefix = file.name() == null ? "" : file.name() + ": ";
        try {
            Table table = Table.find(file, budget);
            new CsvShapes(table, options, budget, sink).readAll(table, warning -> warnings.add(prefix + warning));
        } catch (InvalidInputException e) {
            throw file.blame(e);
        }
    }

    private void readAll(Table table, Consumer<String> warn) {
        table.forEachRow(this::take);
        if (!waiting.isEmpty()) {
            numbers.settleByHints(waiting, table.separator(), warn);
            readWaiting();
        }
        faults.throwIfAny();
        shapes.warnings().forEach(warn);
    }

    private void take(Row row) {
        if (!waiting.isEmpty() || !tryToRead(row)) {
            hold(row);
        }
    }

    private void hold(Row row) {
        Row copy = row.copy();
        budget.reserve(copy.bytes());
        waiting.add(copy);
        if (shapes.settlesDecimalMark(row)) {
            readWaiting();
        }
    }

    private void readWaiting() {
        for (int i = 0; i < waiting.size(); i++) {
            Row row = waiting.set(i, Row.NONE);
            tryToRead(row);
            budget.release(row.bytes());
        }
        waiting.clear();
    }

    /** False if the row has to wait. */
    private boolean tryToRead(Row row) {
        TaggedShape shape;
        try {
            shape = shapes.read(row);
        } catch (NumberParser.Undecided e) {
            return false;
        } catch (InvalidInputException e) {
            report(row, e);
            return true;
        }
        if (shape != null) {
            sink.accept(shape);
        }
        return true;
    }

    private void report(Row row, InvalidInputException e) {
        if (e.faults().get(0).line() != row.line()) {
            // A fault of the header would come again with every row.
            throw e;
        }
        if (!row.isComment() && !columns.isHeader(row)) {
            e.faults().forEach(faults::add);
        }
    }
}
