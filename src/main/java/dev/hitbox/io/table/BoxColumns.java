package dev.hitbox.io.table;

import dev.hitbox.budget.Budget;
import dev.hitbox.io.shape.ShapeField;
import dev.hitbox.io.shape.ShapeSchema;
import dev.hitbox.io.shape.ShapeSink;
import java.util.List;

/** A columnar fast path, for a table whose every shape is a box with its four numbers in four columns. */
public final class BoxColumns {
    private static final List<ShapeSchema> BY_SIZE = List.of(ShapeSchema.BOX, ShapeSchema.BOX_BY_TOP_LEFT);
    private static final List<ShapeSchema> BY_CORNERS =
            List.of(ShapeSchema.BOX_BY_RANGE, ShapeSchema.BOX_BY_SIDES, ShapeSchema.BOX_BY_CORNERS);

    private final ShapeSchema schema;
    private final int[] numberColumns;
    private final RowTags tags;
    private final UnusedColumns unused;
    private final TotalsDetector totals;
    private final Budget budget;
    private final ShapeSink sink;

    BoxColumns(
            ShapeSchema schema,
            Columns columns,
            RowTags tags,
            UnusedColumns unused,
            TotalsDetector totals,
            Budget budget,
            ShapeSink sink) {
        this.schema = schema;
        this.numberColumns = fields(schema).stream().mapToInt(columns::of).toArray();
        this.tags = tags;
        this.unused = unused;
        this.totals = totals;
        this.budget = budget;
        this.sink = sink;
    }

    /** Whether the schema is a box's, and its columns serve nothing else. */
    static boolean suits(ShapeSchema schema, Columns columns, RowTags tags) {
        return (BY_SIZE.contains(schema) || BY_CORNERS.contains(schema))
                && columns.statedAngle() == Header.ABSENT
                && fields(schema).stream()
                                .mapToInt(columns::of)
                                .filter(column -> !tags.reads(column))
                                .distinct()
                                .count()
                        == 4;
    }

    private static List<ShapeField> fields(ShapeSchema schema) {
        return schema == ShapeSchema.BOX_BY_TOP_LEFT
                ? List.of(ShapeField.LEFT, ShapeField.TOP, ShapeField.WIDTH, ShapeField.HEIGHT)
                : ShapeField.in(schema.required());
    }

    /** The column of each box's first, second, third or fourth number. */
    public int column(int number) {
        return numberColumns[number];
    }

    /** Any thread may ask for one. */
    public BoxBatch newBatch(int rows) {
        return new BoxBatch(rows, schema, tags.fork(), unused.fork());
    }

    /**
     * Passes on a batch as the table's next rows. False, with none passed on, if any box is inverted, out of range or
     * incomplete, may be a row of totals, or calls for a warning or an option: those are read or refused row by row.
     */
    public boolean add(BoxBatch batch) {
        boolean bySize = BY_SIZE.contains(schema);
        if (!batch.isRegular(bySize)
                || !batch.addsNothingTo(tags, unused)
                || !totals.addIfNoTotal(batch.rows(), batch::sum)) {
            return false;
        }
        budget.countShapes(batch.rows());
        sink.addBoxes(batch.toBoxes(bySize));
        return true;
    }
}
