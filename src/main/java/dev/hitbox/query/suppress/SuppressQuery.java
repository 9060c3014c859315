package dev.hitbox.query.suppress;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.broadphase.bvh.IouTree;
import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Parallel;
import dev.hitbox.budget.Stopwatch.Phase;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.shape.ShapeType;
import dev.hitbox.narrowphase.NarrowPhase;
import dev.hitbox.option.Option;
import dev.hitbox.option.Options;
import dev.hitbox.option.ValueType.Real;
import dev.hitbox.query.PairMeasure;
import dev.hitbox.query.ScoreOrder;
import dev.hitbox.scene.Groups;
import dev.hitbox.scene.LayerPairs;
import dev.hitbox.scene.Scene;
import dev.hitbox.scene.SceneOptions;
import java.util.Arrays;
import java.util.List;

/**
 * Greedy non-maximum suppression: by falling score, a shape is kept unless its IoU with one already kept is at least
 * {@code minIou}. Only kept shapes search, and only among the undecided ones that are like them ({@link IouTree}).
 */
public record SuppressQuery(Scene shapes, double minIou, LayerPairs layerPairs, Tolerance tolerance) {
    private static final Option<Double> MIN_IOU = new Option<>(
            "minIou",
            new Real(0, 1),
            "The `iou` from which two shapes are duplicates, as in `?minIou=0.5`; at 0, any shared area. It has no default.");

    public static final List<Option<?>> OPTIONS = List.of(MIN_IOU, SceneOptions.LAYER_PAIRS, SceneOptions.TOLERANCE);

    public SuppressQuery {
        MIN_IOU.check(minIou);
    }

    public static SuppressQuery of(Scene shapes, Options options) {
        return new SuppressQuery(
                shapes, options.get(MIN_IOU), options.get(SceneOptions.LAYER_PAIRS), SceneOptions.tolerance(options));
    }

    public Suppression answer(Budget budget, Warnings warnings) {
        budget.stopwatch().enter(Phase.NARROW);
        layerPairs.warnOfUnused(shapes.layerNames(), warnings);
        Groups.warnIfMixed("shapes", shapes, warnings);
        ScoreOrder.warnOfMissingScores(shapes, warnings);
        var result = new Suppression(shapes, budget);
        int[][] groups = shapes.groups().rowsByCode(budget);
        Parallel.forRanges(budget, groups.length, Groups.perTask(groups.length, shapes.size()), own -> (from, to) -> {
            for (int group = from; group < to; group++) {
                int[] ranked = ScoreOrder.of(shapes, Groups.withoutEmpty(shapes, groups[group]), own);
                own.scoped(scope -> suppress(ranked, result, scope));
            }
        });
        return result;
    }

    private Suppression suppress(int[] ranked, Suppression result, Budget budget) {
        budget.reserve((long) (Boxes.BYTES_EACH + Double.BYTES) * ranked.length);
        var tree = new IouTree(shapes.boxes(ranked, tolerance.absolute()), areas(ranked, budget), budget);
        var pair = new PairMeasure(shapes, shapes, tolerance, budget);
        for (int rank = 0; rank < ranked.length; rank++) {
            int kept = ranked[rank];
            if (result.isKept(kept)) {
                tree.removeWithSimilar(rank, minIou - PairMeasure.THRESHOLD_ROUNDING, other -> {
                    boolean duplicate = isDuplicate(kept, ranked[other], pair);
                    if (duplicate) {
                        result.suppress(ranked[other], kept, pair.iou());
                    }
                    return duplicate;
                });
            }
        }
        return result;
    }

    private double[] areas(int[] rows, Budget budget) {
        var narrowPhase = new NarrowPhase(tolerance, budget);
        return Arrays.stream(rows)
                .mapToDouble(row -> shapes.type(row) == ShapeType.AABB
                        ? shapes.boxArea(row)
                        : narrowPhase.area(shapes.prepared(row)))
                .toArray();
    }

    /** Measures the two in the order of a pairs query, so that both routes give the same bits. */
    private boolean isDuplicate(int a, int b, PairMeasure pair) {
        return layerPairs.allows(shapes.layer(a), shapes.layer(b))
                && pair.at(Math.min(a, b), Math.max(a, b)).iou() > 0
                && pair.sharesAtLeast(0, minIou);
    }
}
