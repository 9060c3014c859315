package dev.hitbox.simulation;

import dev.hitbox.geometry.Aabb;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Segment;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.Collider;
import dev.hitbox.narrowphase.Convex;
import dev.hitbox.narrowphase.Gap;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The walls minX, maxX, minY and maxY, numbered from 0. Without bounds there are none. */
final class Walls {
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

    int count() {
        return count;
    }

    static Vec outward(int wall) {
        return OUTWARD.get(wall);
    }

    /** Whether the body is inside all the walls, with that margin to spare. */
    boolean clear(int i, double margin) {
        return gap(i, 0) >= margin && gap(i, 1) >= margin && gap(i, 2) >= margin && gap(i, 3) >= margin;
    }

    /** Negative if the body pokes through. */
    double gap(int i, int wall) {
        double beyond = (wall < 2 ? bodies.x[i] : bodies.y[i]) - stop(i, wall);
        return wall % 2 == 0 ? beyond : -beyond;
    }

    double closing(int i, int wall) {
        double speed = wall < 2 ? bodies.vx[i] : bodies.vy[i];
        return wall % 2 == 0 ? -speed : speed;
    }

    void setAgainst(int i, int wall) {
        (wall < 2 ? bodies.x : bodies.y)[i] = stop(i, wall) + 0.0;
    }

    /** Sets a body back against each wall that it pokes through. */
    void confine(int i) {
        if (!clear(i, 0)) {
            bodies.place(i, confined(i, bodies.position(i)));
        }
    }

    /** Whether the body would be inside with its anchor there, but for rounding. */
    boolean hold(int i, Vec anchor) {
        return confined(i, anchor).minus(anchor).length() <= bodies.rounding(i);
    }

    /** The walls that a move of that length could meet, as boxes too thick and long for it to get past. */
    List<Collider> slabsWithin(int i, double reach) {
        Bounds near = bodies.extent(i).translated(bodies.position(i)).grown(2 * reach);
        return IntStream.range(0, count)
                .filter(wall -> gap(i, wall) <= reach)
                .mapToObj(wall -> Collider.of(Aabb.of(beyond(wall, near))))
                .toList();
    }

    private Bounds beyond(int wall, Bounds region) {
        return new Bounds(
                wall == 1 ? bounds.maxX() : region.minX(),
                wall == 3 ? bounds.maxY() : region.minY(),
                wall == 0 ? bounds.minX() : region.maxX(),
                wall == 2 ? bounds.minY() : region.maxY());
    }

    private Vec confined(int i, Vec anchor) {
        return new Vec(
                Math.min(Math.max(anchor.x(), stop(i, 0)), stop(i, 1)),
                Math.min(Math.max(anchor.y(), stop(i, 2)), stop(i, 3)));
    }

    /** Where a body that lies against the wall touches it. */
    Vec point(int i, int wall) {
        Vec normal = outward(wall);
        if (bodies.isCircle[i]) {
            return bodies.position(i).plus(normal, bodies.size[i]);
        }
        Figure figure = bodies.figure(i);
        Vec end = normal.left().times(figure.bounds().magnitude());
        var face = Convex.of(new Segment(-end.x(), -end.y(), end.x(), end.y()));
        return bodies.position(i)
                .plus(figure.hull()
                        .facing(face, Vec.ZERO, new Gap(0, normal), bodies.rounding(i))
                        .pointA());
    }

    /** The anchor's coordinate when the body lies against the wall. */
    private double stop(int i, int wall) {
        return switch (wall) {
            case 0 -> bounds.minX() + bodies.left(i);
            case 1 -> bounds.maxX() - bodies.right(i);
            case 2 -> bounds.minY() + bodies.below(i);
            default -> bounds.maxY() - bodies.above(i);
        };
    }
}
