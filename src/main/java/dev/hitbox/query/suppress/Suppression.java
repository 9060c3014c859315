package dev.hitbox.query.suppress;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.broadphase.bvh.IouTree;
import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Earth;
import dev.hitbox.geometry.shape.ShapeType;
import dev.hitbox.narrowphase.Measure;
import dev.hitbox.query.pairs.PairMeasure;
import dev.hitbox.query.pairs.ScoreOrder;
import dev.hitbox.query.table.Column;
import dev.hitbox.query.table.Table;
import dev.hitbox.scene.Attributes;
import dev.hitbox.scene.Groups;
import dev.hitbox.scene.Scene;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Greedy non-maximum suppression, and its result: by falling score, a shape is kept unless its IoU with one already
 * kept is at least {@code minIou}. Only kept shapes search, and only among the undecided ones that are like them ({@link
 * IouTree}).
 */
public final class Suppression {
    private final SuppressQuery query;
    private final Scene shapes;
    private final int[] by;
    private final double[] ious;

    /** Keeps every shape, until its group is {@linkplain #decide decided}. */
    public Suppression(SuppressQuery query, Budget budget) {
        this.query = query;
        shapes = query.shapes();
        budget.reserve((2L * Integer.BYTES + Double.BYTES) * shapes.size());
        by = new int[shapes.size()];
        ious = new double[shapes.size()];
        Arrays.setAll(by, index -> index);
    }

    /** Decides the rows of one group. Threads may do so for different groups at once. */
    public Suppression decide(int[] group, Budget budget) {
        int[] ranked = ScoreOrder.of(shapes, Groups.withoutEmpty(shapes, group), budget);
        budget.reserve((long) (Boxes.BYTES_EACH + Double.BYTES) * ranked.length);
        var tree = new IouTree(boxes(ranked), areas(ranked, budget), budget);
        var pair = new PairMeasure(shapes, shapes, query.tolerance(), budget);
        for (int rank = 0; rank < ranked.length; rank++) {
            int kept = ranked[rank];
            if (isKept(kept)) {
                tree.removeWithSimilar(rank, query.minIou() - PairMeasure.THRESHOLD_ROUNDING, other -> {
                    boolean duplicate = isDuplicate(kept, ranked[other], pair);
                    if (duplicate) {
                        by[ranked[other]] = kept;
                        ious[ranked[other]] = pair.iou();
                    }
                    return duplicate;
                });
            }
        }
        return this;
    }

    /** On the Earth they are in an equal-area projection, so that two boxes still share no less than their shapes. */
    private Boxes boxes(int[] rows) {
        Boxes boxes = shapes.boxes(rows, query.tolerance().absolute());
        for (int k = 0; shapes.isLonLat() && k < rows.length; k++) {
            boolean wraps = boxes.minX(k) < -180 || boxes.maxX(k) > 180;
            boxes.set(
                    k,
                    wraps ? -360 : boxes.minX(k),
                    Earth.zoneArea(boxes.minY(k)),
                    wraps ? 360 : boxes.maxX(k),
                    Earth.zoneArea(boxes.maxY(k)));
        }
        return boxes;
    }

    private double[] areas(int[] rows, Budget budget) {
        Measure measure = shapes.measure(query.tolerance(), budget);
        return Arrays.stream(rows)
                .mapToDouble(row -> shapes.type(row) == ShapeType.AABB && !shapes.isLonLat()
                        ? shapes.boxArea(row)
                        : measure.area(shapes.prepared(row)))
                .toArray();
    }

    /** Measures the two in the order of a pairs query, so that both routes give the same bits. */
    private boolean isDuplicate(int a, int b, PairMeasure pair) {
        return query.layerPairs().allows(shapes.layer(a), shapes.layer(b))
                && pair.at(Math.min(a, b), Math.max(a, b)).iou() > 0
                && pair.sharesAtLeast(0, query.minIou());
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

    /** A row for each shape. */
    public Table table() {
        return new Table(
                by.length,
                List.of(
                        new Column.Integers("index", row -> row),
                        new Column.Texts("id", shapes::id, !shapes.hasIds()),
                        new Column.Flags("kept", this::isKept),
                        new Column.Values("by", Attributes.Type.INTEGER, row -> isKept(row) ? null : (long) by[row]),
                        new Column.Values("iou", Attributes.Type.NUMBER, row -> isKept(row) ? null : ious[row])));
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
