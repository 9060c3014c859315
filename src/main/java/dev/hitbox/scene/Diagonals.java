package dev.hitbox.scene;

import dev.hitbox.broadphase.bvh.BoundingCapsule;
import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.SortedSample;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.ShapeType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Some rows of a scene, split into slender diagonal shapes, which axis-aligned boxes cannot tell apart, and the rest.
 *
 * @param capsules one for each of {@code rows}
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Diagonals(int[] rows, List<BoundingCapsule> capsules, int[] others) {
    /** With fewer, or with boxes that cover their region fewer times over, oriented boxes do not pay. */
    private static final int MIN_COUNT = 64;

    private static final double MIN_COVER = 16;

    /** A shape is slender if its axis-aligned box has this many times the area of an oriented one. */
    private static final double SLENDER = 8;

    private static final int BYTES_EACH = 112;

    /** Null if too few are slender to matter. The capsules are grown by {@code margin}. */
    public static @Nullable Diagonals among(Scene scene, int[] rows, double margin, Budget budget) {
        if (rows.length < MIN_COUNT
                || scene.hasOnlyBoxesAndCircles()
                || scene.isLonLat()
                || !boxesPileUp(scene, rows)) {
            return null;
        }
        var slender = IntStream.builder();
        var others = IntStream.builder();
        var capsules = new ArrayList<BoundingCapsule>();
        for (int row : rows) {
            BoundingCapsule capsule = mayBeSlender(scene, row) ? capsuleOf(scene.shape(row), margin, budget) : null;
            if (capsule != null && SLENDER * capsule.area() < area(scene.bounds(row))) {
                budget.reserve(BYTES_EACH);
                slender.add(row);
                capsules.add(capsule);
            } else {
                others.add(row);
            }
        }
        budget.reserve((long) Integer.BYTES * rows.length);
        return capsules.size() < MIN_COUNT
                ? null
                : new Diagonals(
                        slender.build().toArray(), capsules, others.build().toArray());
    }

    /** Compares the boxes' total area with that of the region in which the middle half of them lie. */
    private static boolean boxesPileUp(Scene scene, int[] rows) {
        int[] candidates =
                Arrays.stream(rows).filter(row -> mayBeSlender(scene, row)).toArray();
        if (candidates.length < MIN_COUNT) {
            return false;
        }
        double total = Arrays.stream(candidates)
                .mapToDouble(row -> area(scene.bounds(row)))
                .sum();
        double width = new SortedSample(
                        candidates.length,
                        k -> scene.bounds(candidates[k]).center().x())
                .interquartileRange();
        double height = new SortedSample(
                        candidates.length,
                        k -> scene.bounds(candidates[k]).center().y())
                .interquartileRange();
        double side = Math.sqrt(total / candidates.length);
        return total > MIN_COVER * (2 * width + side) * (2 * height + side);
    }

    private static boolean mayBeSlender(Scene scene, int row) {
        ShapeType type = scene.type(row);
        return type != ShapeType.AABB && type != ShapeType.CIRCLE && type != ShapeType.POINT;
    }

    private static BoundingCapsule capsuleOf(Shape shape, double margin, Budget budget) {
        budget.spend(8L * shape.vertexCount());
        return BoundingCapsule.around(shape.vertices(), shape.radius() + margin);
    }

    private static double area(Bounds bounds) {
        return bounds.width() * bounds.height();
    }
}
