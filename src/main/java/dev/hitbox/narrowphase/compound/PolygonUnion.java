package dev.hitbox.narrowphase.compound;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.LimitException;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Effort;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.jts.PolygonOverlay;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.outline.OutlinePair;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A cascaded union of straight-edged shapes: neighbours are united first, so that inner edges vanish early. Only shapes
 * that really meet go to JTS's overlay, which snaps within rounding, so boxes that abut in decimals leave no crack.
 */
final class PolygonUnion {
    /** The heap that an overlay takes while it runs. */
    private static final int BYTES_PER_VERTEX = 320;

    private static final int BYTES_PER_CONTACT = 768;

    private final double slack;
    private final Budget budget;

    /** Of all merges so far. Each becomes a vertex of an overlay. */
    private long crossings;

    private PolygonUnion(double slack, Budget budget) {
        this.slack = slack;
        this.budget = budget;
    }

    /** Shapes that meet at single points or not at all. One that meets no other comes back as it is. */
    static List<Shape> of(List<Shape> filled, Budget budget) {
        if (filled.size() <= 1) {
            return filled;
        }
        List<PreparedShape> shapes =
                withRowsJoined(filled).stream().map(PreparedShape::of).toList();
        double magnitude = shapes.stream()
                .mapToDouble(shape -> shape.bounds().magnitude())
                .max()
                .orElseThrow();
        List<PreparedShape> sorted = Arrays.stream(dev.hitbox.broadphase.bvh.Bvh.spatialOrder(dev.hitbox.broadphase.Boxes.of(shapes, PreparedShape::bounds), budget))
                .mapToObj(shapes::get)
                .toList();
        return new PolygonUnion(Tolerance.ROUNDING.at(magnitude) / 2, budget)
                .unite(sorted).stream().map(PreparedShape::shape).toList();
    }

    /** Tiles in a row make one box, which needs no overlay. */
    private static List<Shape> withRowsJoined(List<Shape> shapes) {
        var joined = new ArrayList<Shape>();
        shapes.stream()
                .filter(Aabb.class::isInstance)
                .map(Shape::bounds)
                .sorted(Comparator.comparingDouble(Bounds::minY)
                        .thenComparingDouble(Bounds::maxY)
                        .thenComparingDouble(Bounds::minX))
                .forEachOrdered(box -> {
                    Bounds row = joined.isEmpty()
                            ? null
                            : joined.get(joined.size() - 1).bounds();
                    if (row != null && row.minY() == box.minY() && row.maxY() == box.maxY() && row.intersects(box)) {
                        joined.set(joined.size() - 1, Aabb.of(row.union(box)));
                    } else {
                        joined.add(Aabb.of(box));
                    }
                });
        shapes.stream().filter(shape -> !(shape instanceof Aabb)).forEach(joined::add);
        return joined;
    }

    private List<PreparedShape> unite(List<PreparedShape> shapes) {
        int half = shapes.size() / 2;
        return half == 0 ? shapes : merge(unite(shapes.subList(0, half)), unite(shapes.subList(half, shapes.size())));
    }

    private List<PreparedShape> merge(List<PreparedShape> a, List<PreparedShape> b) {
        var meetsInA = new BitSet();
        var meetsInB = new BitSet();
        long[] contacts = {0};
        var effort = new Effort(budget);
        new Components(a, budget).searchPairs(new Components(b, budget), Vec.ZERO, slack, effort, (i, j, limit) -> {
            var pair = new OutlinePair(a.get(i).outline(), b.get(j).outline(), Vec.ZERO, slack, effort);
            long found = reserveContacts(pair);
            contacts[0] += found;
            if (found > 0 || pair.eitherEnclosesVertex()) {
                meetsInA.set(i);
                meetsInB.set(j);
            }
            return limit;
        });
        var merged = new ArrayList<PreparedShape>();
        List<Shape> fromA = takeMarked(a, meetsInA, merged);
        List<Shape> fromB = takeMarked(b, meetsInB, merged);
        if (!fromA.isEmpty()) {
            overlay(fromA, fromB).forEach(polygon -> merged.add(PreparedShape.of(polygon)));
        }
        budget.release(BYTES_PER_CONTACT * contacts[0]);
        return merged;
    }

    /**
     * Counts the pairs of edges that meet. An overlay stops only between its stages, so this holds it to the limits.
     */
    private long reserveContacts(OutlinePair pair) {
        long[] count = {0};
        pair.searchPairs(slack, (i, j, limit) -> {
            double distance = pair.signedDistance(i, j, limit);
            if (distance <= limit) {
                count[0]++;
                budget.reserve(BYTES_PER_CONTACT);
            }
            if (distance < -slack && ++crossings > budget.limits().vertices()) {
                throw LimitException.work(
                        "The parts of a compound cross in more places than a shape may have vertices, %s (hitbox.limits.vertices). Send them as separate shapes.",
                        budget.limits().vertices());
            }
            return limit;
        });
        return count[0];
    }

    private static List<Shape> takeMarked(List<PreparedShape> shapes, BitSet marks, List<PreparedShape> rest) {
        IntStream.range(0, shapes.size()).filter(i -> !marks.get(i)).forEach(i -> rest.add(shapes.get(i)));
        return marks.stream().mapToObj(i -> shapes.get(i).shape()).toList();
    }

    private List<Shape> overlay(List<Shape> a, List<Shape> b) {
        long vertices = vertexCount(a) + vertexCount(b);
        budget.spend(512 * vertices);
        budget.reserve(BYTES_PER_VERTEX * vertices);
        List<Shape> united = PolygonOverlay.union(a, b, slack, budget);
        budget.release(BYTES_PER_VERTEX * vertices);
        // Whoever prepared the parts reserved for their vertices, but not for those that crossings add.
        budget.reserve(PreparedShape.BYTES_PER_VERTEX * Math.max(0, vertexCount(united) - vertices));
        return united;
    }

    private static long vertexCount(List<Shape> shapes) {
        return shapes.stream().mapToLong(Shape::vertexCount).sum();
    }
}
