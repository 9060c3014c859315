package dev.hitbox.query.separate;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Coordinates;
import dev.hitbox.geometry.Effort;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.query.separate.FreeRegions.Piece;
import dev.hitbox.scene.DictionaryColumn;
import dev.hitbox.scene.SceneIndex;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the {@link FreeRegions} among the obstacles that a shape meets. A named scene keeps those of all its obstacles.
 * Those under a request's own bounds, groups, layers or tolerance are worked out in windows round the shapes, for as
 * long as that is less work than the whole scene would be.
 */
final class RegionSearch {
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
    private final Map<Key, FreeRegions> regions = new HashMap<>();
    private long edges;

    /** The first of the groups that no obstacle has. */
    private @Nullable String otherGroup;

    RegionSearch(SeparateQuery query, SceneIndex obstacles, Budget budget) {
        this.query = query;
        this.obstacles = obstacles;
        this.budget = budget;
    }

    /** False if, for that shape, the box lies in one region. */
    boolean mayDivide(Item item, Bounds box) {
        return regions(item, windowRound(box), true).mayDivide(box, budget);
    }

    /**
     * Regions that part some points in a box just as those of the whole plane do. A window's obstacles alone part them
     * no more finely, and with its frame no more coarsely, so the window is doubled until the two agree.
     */
    FreeRegions regionsOf(List<Vec> points, Item item, Bounds box) {
        for (Bounds window = windowRound(box); needsWindows(item); window = windowRound(window)) {
            FreeRegions framed = regions(item, window, true);
            int parts = framed.parts(points, budget).size();
            FreeRegions open = parts <= 1 ? framed : regions(item, window, false);
            if (parts <= 1 || parts == open.parts(points, budget).size()) {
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
        Bounds room = query.bounds();
        if (room != null) {
            add.accept(PreparedShape.of(Aabb.of(room)));
        }
        if (key.framed) {
            add.accept(PreparedShape.of(Aabb.of(key.window)));
        }
        edges += pieces.size();
        return new FreeRegions(List.copyOf(pieces), query.tolerance(), own);
    }

    /** Visits the obstacles that a group and a layer meet, whose bounds meet a region. */
    void forEachObstacle(
            @Nullable String group, String layer, Bounds region, Budget own, Consumer<PreparedShape> visitor) {
        obstacles.view(Set.of(), group, own).overlapping(region, row -> {
            if (query.layerPairs().allows(layer, query.obstacles().layer(row))) {
                visitor.accept(query.obstacles().prepared(row));
            }
        });
    }
}
