package dev.hitbox.query.separate;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one group of shapes must keep to: the request's rules, and the obstacles that the group meets. */
record Problem(SeparateQuery query, List<Obstacles> obstacles, Gaps gaps, Budget budget) {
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

    /** Whether a shape reaches farther out of the bounds than it must. */
    boolean crossesWall(Item item, Vec move) {
        Bounds room = query.bounds();
        Tolerance tolerance = query.tolerance();
        return room != null && clamp(item, move).minus(move).length() > tolerance.between(room, item.bounds());
    }
}
