package dev.hitbox.simulation.world;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Segment;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.SignedDistance;
import dev.hitbox.narrowphase.convex.Convex;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The half-planes minX, maxX, minY and maxY of the bounds, numbered from 0. Without bounds there are none. */
public final class Walls {
    private static final List<Vec> OUTWARD = List.of(new Vec(-1, 0), Vec.X, new Vec(0, -1), new Vec(0, 1));
    private static final double FAR = Double.POSITIVE_INFINITY;

    private final Bodies bodies;
    private final Bounds bounds;
    private final int count;

    Walls(@Nullable Bounds bounds, Bodies bodies) {
        this.bodies = bodies;
        this.bounds = bounds == null ? new Bounds(-FAR, -FAR, FAR, FAR) : bounds;
        this.count = bounds == null ? 0 : OUTWARD.size();
    }

    public int count() {
        return count;
    }

    public static Vec outward(int wall) {
        return OUTWARD.get(wall);
    }

    /** Whether the body penetrates no wall. */
    public boolean enclose(int i) {
        return gap(i, 0) >= 0 && gap(i, 1) >= 0 && gap(i, 2) >= 0 && gap(i, 3) >= 0;
    }

    /** The signed distance: negative if the body penetrates the wall. */
    public double gap(int i, int wall) {
        double beyond = (wall < 2 ? bodies.x[i] : bodies.y[i]) - limit(i, wall);
        return wall % 2 == 0 ? beyond : -beyond;
    }

    public double closingSpeed(int i, int wall) {
        double speed = wall < 2 ? bodies.vx[i] : bodies.vy[i];
        return wall % 2 == 0 ? -speed : speed;
    }

    public void snapTo(int i, int wall) {
        (wall < 2 ? bodies.x : bodies.y)[i] = limit(i, wall) + 0.0;
    }

    /** Moves a body back against each wall that it penetrates. */
    public void clamp(int i) {
        if (!enclose(i)) {
            bodies.setPosition(i, clamped(i, bodies.position(i)));
        }
    }

    /** Whether the body would be inside with its anchor there, but for rounding. */
    public boolean contain(int i, Vec anchor) {
        return clamped(i, anchor).minus(anchor).length() <= bodies.tolerance(i);
    }

    /** The walls that a move of that length could meet, as boxes too thick and long for it to get past. */
    List<PreparedShape> slabsWithin(int i, double reach) {
        Bounds near = bodies.localBounds(i).translated(bodies.position(i)).grown(2 * reach);
        return IntStream.range(0, count)
                .filter(wall -> gap(i, wall) <= reach)
                .mapToObj(wall -> PreparedShape.of(Aabb.of(beyond(wall, near))))
                .toList();
    }

    private Bounds beyond(int wall, Bounds region) {
        return new Bounds(
                wall == 1 ? bounds.maxX() : region.minX(),
                wall == 3 ? bounds.maxY() : region.minY(),
                wall == 0 ? bounds.minX() : region.maxX(),
                wall == 2 ? bounds.minY() : region.maxY());
    }

    private Vec clamped(int i, Vec anchor) {
        return new Vec(
                Math.min(Math.max(anchor.x(), limit(i, 0)), limit(i, 1)),
                Math.min(Math.max(anchor.y(), limit(i, 2)), limit(i, 3)));
    }

    /** The contact point of a body that lies against the wall. */
    Vec point(int i, int wall) {
        Vec normal = outward(wall);
        if (bodies.isCircle[i]) {
            return bodies.position(i).plus(normal, bodies.size[i]);
        }
        Vec end = normal.left().times(bodies.localBounds(i).magnitude());
        var face = Convex.of(new Segment(-end.x(), -end.y(), end.x(), end.y()));
        return bodies.position(i)
                .plus(bodies.hull(i)
                        .closestPoints(face, Vec.ZERO, new SignedDistance(0, normal), bodies.tolerance(i))
                        .pointA());
    }

    /** The anchor's coordinate when the body lies against the wall. */
    private double limit(int i, int wall) {
        Bounds own = bodies.localBounds(i);
        return switch (wall) {
            case 0 -> bounds.minX() - own.minX();
            case 1 -> bounds.maxX() - own.maxX();
            case 2 -> bounds.minY() - own.minY();
            default -> bounds.maxY() - own.maxY();
        };
    }
}
