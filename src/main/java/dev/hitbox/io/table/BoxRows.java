package dev.hitbox.io.table;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.geometry.Coordinates;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.io.shape.ShapeField;
import dev.hitbox.io.shape.ShapeSchema;
import dev.hitbox.scene.TaggedBoxes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A shortcut for the commonest rows: a box with its four numbers in four columns, or a point with its two. They go to the
 * sink in bulk, with no object for each. It declines any row that is irregular, so it has no faults to explain.
 */
final class BoxRows {
    /** Rows may share one long text, of which each would keep a copy before any was reserved. */
    private static final int MAX_TAG_BYTES = 1 << 18;

    /** A point is read as a box whose width and height stay 0. */
    private static final List<ShapeSchema> BY_SIZE =
            List.of(ShapeSchema.BOX, ShapeSchema.BOX_BY_TOP_LEFT, ShapeSchema.POINT);

    private static final List<ShapeSchema> BY_CORNERS =
            List.of(ShapeSchema.BOX_BY_RANGE, ShapeSchema.BOX_BY_SIDES, ShapeSchema.BOX_BY_CORNERS);

    private final TableContext table;
    private final ShapeSchema schema;
    private final boolean bySize;
    private final int[] columns;
    private final boolean tagsVary;
    private final TotalsDetector totals;

    BoxRows(TableContext table, ShapeSchema schema, boolean tagsVary, TotalsDetector totals) {
        this.table = table;
        this.schema = schema;
        this.tagsVary = tagsVary;
        this.totals = totals;
        bySize = BY_SIZE.contains(schema);
        List<ShapeField> fields = schema == ShapeSchema.BOX_BY_TOP_LEFT
                ? List.of(ShapeField.LEFT, ShapeField.TOP, ShapeField.WIDTH, ShapeField.HEIGHT)
                : ShapeField.in(schema.required());
        columns = fields.stream().mapToInt(table.columns()::of).toArray();
    }

    static boolean suits(ShapeSchema schema) {
        return BY_SIZE.contains(schema) || BY_CORNERS.contains(schema);
    }

    /** Passes on the regular rows, and leaves each of the others to {@code byRow} in its turn. */
    void addAll(Rows rows, IntConsumer byRow) {
        var numbers = new double[4][];
        Arrays.setAll(numbers, i -> i < columns.length ? rows.plainNumbers(columns[i]) : new double[rows.size()]);
        for (int from = 0; from < rows.size(); from++) {
            from = isRegular(numbers, from) ? addFrom(from, rows, numbers) : from;
            if (from < rows.size()) {
                byRow.accept(from);
            }
        }
    }

    /** Returns the first row that it has not passed on. */
    @SuppressWarnings("ReferenceEquality") // Equal tags that are not the same only make one more run.
    private int addFrom(int from, Rows rows, double[][] numbers) {
        var bounds = new double[4 * (rows.size() - from)];
        var runs = new ArrayList<TaggedBoxes.Run>();
        Tags tags = null;
        long tagBytes = 0;
        int count = 0;
        for (int row = from; row < rows.size() && tagBytes < MAX_TAG_BYTES && isRegular(numbers, row); row++, count++) {
            // Adding 0 turns −0 into 0, as every reader does.
            double x = numbers[0][row] + 0.0;
            double y = numbers[1][row] + 0.0;
            double sum = x + y + numbers[2][row] + numbers[3][row];
            Tags next = totals.addsUp(sum) ? null : tagsVary || count == 0 ? tagsOrNull(rows.get(row)) : tags;
            if (next == null) {
                break;
            }
            if (next != tags && tags != null) {
                runs.add(new TaggedBoxes.Run(tags, count));
                tagBytes += next.bytes();
            }
            tags = next;
            totals.add(sum);
            bounds[4 * count] = x;
            bounds[4 * count + 1] = y;
            bounds[4 * count + 2] = numbers[2][row] + (bySize ? x : 0.0);
            bounds[4 * count + 3] = numbers[3][row] + (bySize ? y : 0.0);
        }
        if (tags != null) {
            runs.add(new TaggedBoxes.Run(tags, count));
            table.budget().countShapes(count);
            table.sink()
                    .addBoxes(new TaggedBoxes(
                            schema.type(),
                            4 * count == bounds.length ? bounds : Arrays.copyOf(bounds, 4 * count),
                            runs));
        }
        return from + count;
    }

    private @Nullable Tags tagsOrNull(Row row) {
        try {
            return table.tagger().tags(row, schema, Compound.EMPTY);
        } catch (InvalidInputException e) {
            return null;
        }
    }

    /** Whether every number is in range, and the box is not inverted. */
    private boolean isRegular(double[][] numbers, int row) {
        return isRegular(numbers[0][row], numbers[2][row]) && isRegular(numbers[1][row], numbers[3][row]);
    }

    private boolean isRegular(double min, double maxOrSize) {
        return Coordinates.inRange(min) && maxOrSize >= (bySize ? 0 : min) && maxOrSize <= Coordinates.MAX_MAGNITUDE;
    }
}
