package dev.hitbox.io.table;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Coordinates;
import dev.hitbox.io.shape.ShapeField;
import dev.hitbox.io.shape.ShapeSchema;
import dev.hitbox.io.shape.ShapeSink;
import java.util.List;
import java.util.Optional;

/** A columnar fast path, for a table that is nothing but the four numbers of boxes. */
public final class BoxColumns {
    private static final List<ShapeSchema> BY_SIZE = List.of(ShapeSchema.BOX, ShapeSchema.BOX_BY_TOP_LEFT);
    private static final List<ShapeSchema> BY_CORNERS =
            List.of(ShapeSchema.BOX_BY_RANGE, ShapeSchema.BOX_BY_SIDES, ShapeSchema.BOX_BY_CORNERS);

    private final int[] columns;
    private final boolean bySize;
    private final Budget budget;
    private final ShapeSink sink;

    private BoxColumns(ShapeSchema schema, Columns columns, Budget budget, ShapeSink sink) {
        List<ShapeField> fields = schema == ShapeSchema.BOX_BY_TOP_LEFT
                ? List.of(ShapeField.LEFT, ShapeField.TOP, ShapeField.WIDTH, ShapeField.HEIGHT)
                : ShapeField.in(schema.required());
        this.columns = fields.stream().mapToInt(columns::of).toArray();
        this.bySize = BY_SIZE.contains(schema);
        this.budget = budget;
        this.sink = sink;
    }

    static Optional<BoxColumns> of(ShapeSchema schema, Columns columns, Budget budget, ShapeSink sink) {
        boolean onlyBoxes = (BY_SIZE.contains(schema) || BY_CORNERS.contains(schema))
                && columns.used(schema.required()).cardinality()
                        == columns.header().size()
                && columns.angles().length == 0;
        return onlyBoxes ? Optional.of(new BoxColumns(schema, columns, budget, sink)) : Optional.empty();
    }

    /** The column of each box's first, second, third or fourth number. */
    public int column(int number) {
        return columns[number];
    }

    /**
     * Passes on boxes of four numbers each, and overwrites the array. False, with none passed on, if any is inverted or
     * out of range, or has a NaN for a missing cell: those are read or refused row by row.
     */
    public boolean add(double[] numbers) {
        boolean plain = true;
        for (int i = 0; i < numbers.length; i += 4) {
            for (int min = i; min < i + 2; min++) {
                plain &= Coordinates.inRange(numbers[min]) && Coordinates.inRange(numbers[min + 2]);
                // Adding 0 turns −0 into 0, as every reader does.
                numbers[min] += 0.0;
                numbers[min + 2] += bySize ? numbers[min] : 0.0;
                plain &= numbers[min] <= numbers[min + 2];
            }
        }
        if (plain) {
            for (int i = 0; i < numbers.length; i += 4) {
                budget.countShape();
            }
            sink.addBoxes(numbers);
        }
        return plain;
    }
}
