package dev.hitbox.query.separate;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.narrowphase.Edge;
import dev.hitbox.narrowphase.NarrowPhase;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.Relation;
import dev.hitbox.narrowphase.outline.Outline;
import dev.hitbox.scene.SceneIndex;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The rule that a shape stays in the free region in which most of it starts. That region is found by sampling the
 * shape, and a point of the shape that starts there then stands for it. Everything is worked out on first use.
 */
final class Confinement {
    /** The few samples are enough if a quarter of them are free, and all of those in one region. */
    private static final int FEW_SAMPLES = 32;

    private static final int MANY_SAMPLES = 1024;
    private static final double GOLDEN_RATIO = 1.618033988749895;

    private final SeparateQuery query;
    private final Budget budget;
    private final NarrowPhase narrowPhase;
    private final RegionSearch search;

    /** By a shape's index. Empty for one that starts wholly inside obstacles or out of bounds, and may go anywhere. */
    private final Map<Integer, Optional<Vec>> references = new HashMap<>();

    Confinement(SeparateQuery query, SceneIndex obstacles, Budget budget) {
        this.query = query;
        this.budget = budget;
        search = new RegionSearch(query, obstacles, budget);
        narrowPhase = new NarrowPhase(Tolerance.ROUNDING, budget);
    }

    /** The wall through which a move takes a shape out of its region, or null if it ends there. */
    @Nullable
    Edge exit(Item item, Vec move) {
        Bounds swept = item.bounds().union(item.bounds().translated(move));
        if (move.isZero() || query.obstacles().isEmpty() || !search.mayDivide(item, swept)) {
            return null;
        }
        return references
                .computeIfAbsent(item.index(), index -> reference(item))
                .map(from -> search.regionsOf(List.of(from, from.plus(move)), item, swept)
                        .exit(from, from.plus(move), budget))
                .orElse(null);
    }

    /** The sample in the middle of the largest part of a shape that is in one region. */
    private Optional<Vec> reference(Item item) {
        List<List<Vec>> parts = freeParts(item, FEW_SAMPLES);
        if (parts.size() != 1 || parts.get(0).size() < FEW_SAMPLES / 4) {
            parts = freeParts(item, MANY_SAMPLES);
        }
        return parts.stream().max(Comparator.comparingInt(List::size)).flatMap(part -> {
            Vec mean = part.stream().reduce(Vec.ZERO, Vec::plus).times(1.0 / part.size());
            return part.stream()
                    .min(Comparator.comparingDouble(point -> point.minus(mean).length()));
        });
    }

    private List<List<Vec>> freeParts(Item item, int count) {
        List<Vec> inside = item.shape().hasArea() ? samplesOfArea(item, count) : List.of();
        List<Vec> points = (inside.isEmpty() ? samplesOfOutline(item.shape(), count) : inside)
                .stream().filter(point -> isFree(item, point)).toList();
        return search.regionsOf(points, item, item.bounds()).parts(points, budget);
    }

    /** From a Fibonacci lattice, no two points of which share a row or a column, so an upright wall splits it finely. */
    private List<Vec> samplesOfArea(Item item, int count) {
        Bounds box = item.bounds();
        return IntStream.range(0, count)
                .mapToObj(k -> new Vec(
                        box.minX() + box.width() * (k + 0.5) / count,
                        box.minY() + box.height() * ((k + 0.5) * GOLDEN_RATIO % 1)))
                .filter(point -> covers(item.prepared(), point))
                .toList();
    }

    /** At equal distances along the edges. */
    private List<Vec> samplesOfOutline(Shape shape, int count) {
        budget.spend(32L * shape.vertexCount());
        List<Edge> edges = shape.placedParts().stream()
                .map(Outline::of)
                .flatMap(outline -> IntStream.range(0, outline.size()).mapToObj(outline::edge))
                .toList();
        double step = edges.stream().mapToDouble(Edge::length).sum() / count;
        var points = new ArrayList<Vec>();
        double along = step / 2;
        for (Edge edge : edges) {
            while (along < edge.length() && points.size() < count) {
                points.add(edge.from().plus(edge.vector(), along / edge.length()));
                along += step;
            }
            along -= edge.length();
        }
        return points.isEmpty() ? edges.stream().map(Edge::from).toList() : points;
    }

    private boolean isFree(Item item, Vec point) {
        Bounds room = query.bounds();
        boolean[] free = {room == null || room.contains(Bounds.at(point))};
        search.forEachObstacle(
                item.group(),
                item.layer(),
                Bounds.at(point),
                budget,
                obstacle -> free[0] = free[0] && !covers(obstacle, point));
        return free[0];
    }

    private boolean covers(PreparedShape shape, Vec point) {
        budget.spend(32);
        return narrowPhase.relation(shape, PreparedShape.of(new Point(point.x(), point.y()))) != Relation.SEPARATE;
    }
}
