package dev.hitbox.query.separate;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Coordinates;
import dev.hitbox.geometry.Effort;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.narrowphase.Edge;
import dev.hitbox.narrowphase.NarrowPhase;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.Relation;
import dev.hitbox.narrowphase.outline.Outline;
import dev.hitbox.query.separate.FreeRegions.Piece;
import dev.hitbox.scene.DictionaryColumn;
import dev.hitbox.scene.SceneIndex;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rule that a shape stays in the free region in which most of it starts. That region is found by sampling the
 * shape, and a point of the shape that starts there then stands for it. Everything is worked out on first use.
 *
 * <p>A named scene keeps the regions of all its obstacles. Those under a request's own bounds, groups, layers or
 * tolerance are worked out in windows round the shapes, for as long as that is less work than the whole scene would be.
 */
final class Confinement {
    /** The few samples are enough if a quarter of them are free, and all of those in one region. */
    private static final int FEW_SAMPLES = 32;

    private static final int MANY_SAMPLES = 1024;
    private static final double GOLDEN_RATIO = 1.618033988749895;

    private static final Bounds EVERYWHERE = Bounds.at(Vec.ZERO).grown(4 * Coordinates.MAX_MAGNITUDE);

    /** The edges that windows may hold beyond one for each obstacle, which may have very many. */
    private static final int SPARE_EDGES = 1000;

    /**
     * The obstacles of one {@link FreeRegions}.
     *
     * @param group stands for all groups that meet the same obstacles
     * @param layer empty if all layers meet
     * @param framed whether the window's outline is a wall too
     */
    private record Key(@Nullable String group, String layer, Bounds window, boolean framed) {}

    private final SeparateQuery query;
    private final SceneIndex obstacles;
    private final Budget budget;
    private final NarrowPhase narrowPhase;
    private final Map<Key, FreeRegions> regions = new HashMap<>();
    private long edges;

    /** The first of the groups that no obstacle has. */
    private @Nullable String otherGroup;

    /** By a shape's index. Empty for one that starts wholly inside obstacles or out of bounds, and may go anywhere. */
    private final Map<Integer, Optional<Vec>> references = new HashMap<>();

    Confinement(SeparateQuery query, SceneIndex obstacles, Budget budget) {
        this.query = query;
        this.obstacles = obstacles;
        this.budget = budget;
        narrowPhase = new NarrowPhase(Tolerance.ROUNDING, budget);
    }

    /** The wall through which a move takes a shape out of its region, or null if it ends there. */
    @Nullable
    Edge exit(Item item, Vec move) {
        Bounds swept = item.bounds().union(item.bounds().translated(move));
        if (move.isZero()
                || query.obstacles().isEmpty()
                || !regions(item, windowRound(swept), true).mayDivide(swept, budget)) {
            return null;
        }
        return references
                .computeIfAbsent(item.index(), index -> reference(item))
                .map(from ->
                        regionsOf(List.of(from, from.plus(move)), item, swept).exit(from, from.plus(move), budget))
                .orElse(null);
    }

    /**
     * Regions that part some points in a box just as those of the whole plane do. A window's obstacles alone part them
     * no more finely, and with its frame no more coarsely, so the window is doubled until the two agree.
     */
    private FreeRegions regionsOf(List<Vec> points, Item item, Bounds box) {
        for (Bounds window = windowRound(box); needsWindows(item); window = windowRound(window)) {
            FreeRegions framed = regions(item, window, true);
            int parts = parts(points, framed).size();
            FreeRegions open = parts <= 1 ? framed : regions(item, window, false);
            if (parts <= 1 || parts == parts(points, open).size()) {
                return open;
            }
        }
        return regions(item, EVERYWHERE, false);
    }

    /** A square of a grid whose step is a power of two, so that neighbours share it, with the box well inside. */
    private static Bounds windowRound(Bounds box) {
        double size = Math.max(box.width(), box.height()) + 1e-9 * box.magnitude();
        double step = Math.scalb(2.0, Math.getExponent(size));
        var corner = new Vec(Math.floor(box.minX() / step), Math.floor(box.minY() / step)).times(step);
        return Bounds.between(corner, corner.plus(new Vec(2, 2), step)).grown(step / 4);
    }

    private boolean needsWindows(Item item) {
        return !isOfSceneAlone(item) && edges < query.obstacles().size() + SPARE_EDGES;
    }

    private boolean isOfSceneAlone(Item item) {
        return item.group() == null
                && query.bounds() == null
                && query.layerPairs().allowsAll()
                && query.tolerance().equals(Tolerance.ROUNDING);
    }

    /** Those in a window or, if it {@linkplain #needsWindows needs none}, all. */
    private FreeRegions regions(Item item, Bounds window, boolean framed) {
        String group = item.group();
        if (group != null && query.obstacles().groups().codeOf(group) == DictionaryColumn.ABSENT) {
            group = otherGroup = Objects.requireNonNullElse(otherGroup, group);
        }
        String layer = query.layerPairs().allowsAll() ? "" : item.layer();
        return regions.computeIfAbsent(
                needsWindows(item)
                        ? new Key(group, layer, window, framed)
                        : new Key(group, layer, Objects.requireNonNullElse(query.bounds(), EVERYWHERE), false),
                key -> isOfSceneAlone(item)
                        ? query.obstacles().derived(FreeRegions.class, budget, own -> build(key, own))
                        : build(key, budget));
    }

    private FreeRegions build(Key key, Budget own) {
        var pieces = new LinkedHashSet<Piece>();
        Consumer<PreparedShape> add = part -> {
            double radius = part.shape().radius();
            Bounds reach = key.window.grown(radius + query.tolerance().absolute());
            part.outline().forEachNear(reach, new Effort(own), edge -> {
                own.reserve(FreeRegions.BYTES_PER_ARC);
                pieces.add(new Piece(edge, radius));
            });
        };
        forEachObstacle(
                key.group,
                key.layer,
                key.window,
                own,
                obstacle -> obstacle.components(own).list().forEach(add));
        Stream.of(query.bounds(), key.framed ? key.window : null)
                .filter(Objects::nonNull)
                .forEach(frame -> add.accept(PreparedShape.of(Aabb.of(frame))));
        edges += pieces.size();
        return new FreeRegions(List.copyOf(pieces), query.tolerance(), own);
    }

    private void forEachObstacle(
            @Nullable String group, String layer, Bounds region, Budget own, Consumer<PreparedShape> visitor) {
        obstacles.view(Set.of(), group, own).overlapping(region, row -> {
            if (query.layerPairs().allows(layer, query.obstacles().layer(row))) {
                visitor.accept(query.obstacles().prepared(row));
            }
        });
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
        return parts(points, regionsOf(points, item, item.bounds()));
    }

    /** The points by region. */
    private List<List<Vec>> parts(List<Vec> points, FreeRegions free) {
        return List.copyOf(points.stream()
                .collect(Collectors.groupingBy(
                        point -> free.regionOf(point, points.get(0), budget), LinkedHashMap::new, Collectors.toList()))
                .values());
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
        forEachObstacle(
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
