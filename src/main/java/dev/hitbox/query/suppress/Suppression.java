package dev.hitbox.query.suppress;

import dev.hitbox.budget.Budget;
import dev.hitbox.query.table.Column;
import dev.hitbox.query.table.Table;
import dev.hitbox.scene.Scene;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Which shapes a {@link SuppressQuery} keeps, and by which it suppresses each of the others. */
public final class Suppression {
    private final int[] by;
    private final double[] ious;

    Suppression(Scene shapes, Budget budget) {
        budget.reserve((2L * Integer.BYTES + Double.BYTES) * shapes.size());
        by = new int[shapes.size()];
        ious = new double[shapes.size()];
        Arrays.setAll(by, index -> index);
    }

    void suppress(int index, int kept, double iou) {
        by[index] = kept;
        ious[index] = iou;
    }

    public boolean isKept(int index) {
        return by[index] == index;
    }

    /** The kept shape that stands for this one, which for a kept one is itself. */
    public int by(int index) {
        return by[index];
    }

    public IntStream kept() {
        return IntStream.range(0, by.length).filter(this::isKept);
    }

    public Table suppressed() {
        int[] rows =
                IntStream.range(0, by.length).filter(index -> !isKept(index)).toArray();
        return new Table(
                rows.length,
                List.of(
                        new Column.Integers("index", row -> rows[row]),
                        new Column.Integers("by", row -> by[rows[row]]),
                        new Column.Numbers("iou", row -> ious[rows[row]])));
    }
}
