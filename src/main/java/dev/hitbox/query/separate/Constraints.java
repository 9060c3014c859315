package dev.hitbox.query.separate;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.Edge;
import dev.hitbox.scene.SceneIndex;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * What one group of shapes must keep to: the request's rules, and the obstacles that the group meets.
 *
 * @param obstacle gives that of a row
 * @param confinement null while shapes may pass through walls
 */
record Constraints(
        SeparateQuery query,
        SceneIndex.View obstacles,
        IntFunction<Item> obstacle,
        @Nullable Confinement confinement,
        Gaps gaps,
        Budget budget) {
    private static final int EFFORT_PER_EXIT = 200;

    /** The effort at which a request gives up with what it has: some seconds' worth, or more for very many shapes. */
    private static final long MIN_EFFORT = 2_000_000_000;

    private static final long EFFORT_PER_SHAPE = 60_000;

    /** More than the error in a round compound's area. */
    private static final double AREA_MARGIN = 1.001;

    boolean isExhausted() {
        return gaps.effort()
                > Math.max(MIN_EFFORT, EFFORT_PER_SHAPE * query.shapes().size());
    }

    /** Whether the shapes cannot be separated, because they must all keep apart and have more area than the bounds. */
    boolean overfills(List<Item> items) {
        Bounds room = query.bounds();
        long groups = items.stream()
                .map(Item::group)
                .filter(Objects::nonNull)
                .distinct()
                .count();
        if (room == null
                || groups > 1
                || !query.layerPairs().allowsAll()
                || query.tolerance().absolute() > 0) {
            return false;
        }
        double area =
                items.stream().mapToDouble(item -> item.prepared().area(budget)).sum();
        return area > AREA_MARGIN * room.width() * room.height();
    }

    /**
     * The moves that keep a shape within the bounds, or null if there are no bounds. On an axis along which the shape
     * is too large, the only move is the one that centres it.
     */
    @Nullable
    Bounds allowedMoves(Item item) {
        Bounds room = query.bounds();
        if (room == null) {
            return null;
        }
        Bounds own = item.bounds();
        Vec centre = room.center().minus(own.center());
        return new Bounds(
                Math.min(room.minX() - own.minX(), centre.x()),
                Math.min(room.minY() - own.minY(), centre.y()),
                Math.max(room.maxX() - own.maxX(), centre.x()),
                Math.max(room.maxY() - own.maxY(), centre.y()));
    }

    /** The nearest of the {@link #allowedMoves}. */
    Vec clamp(Item item, Vec move) {
        Bounds allowed = allowedMoves(item);
        return allowed == null
                ? move
                : new Vec(
                        Math.max(allowed.minX(), Math.min(allowed.maxX(), move.x())),
                        Math.max(allowed.minY(), Math.min(allowed.maxY(), move.y())));
    }

    /** The wall through which a move takes a shape out of the region that it is confined to, if it does. */
    @Nullable
    Edge exit(Item item, Vec move) {
        if (confinement == null) {
            return null;
        }
        gaps.spend(EFFORT_PER_EXIT);
        return confinement.exit(item, move);
    }

    /** Whether a move takes a shape out of the bounds or out of its region. */
    boolean isAstray(Item item, Vec move) {
        return crossesWall(item, move) || exit(item, move) != null;
    }

    /** Whether a shape reaches farther out of the bounds than it must. */
    boolean crossesWall(Item item, Vec move) {
        Bounds room = query.bounds();
        return room != null
                && clamp(item, move).minus(move).length() > query.tolerance().between(room, item.bounds());
    }
}
