package dev.hitbox.simulation.world;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.SignedDistance;
import dev.hitbox.narrowphase.convex.MinkowskiDifference;

/**
 * The signed distance and normal of two bodies. The result is left in fields, so that a pair of circles allocates
 * nothing.
 */
public final class PairDistance {
    /** Negative where the bodies overlap. */
    public double distance;

    /** The unit normal from a to b. */
    public double nx;

    public double ny;

    private final Bodies bodies;
    private final Budget budget;

    public PairDistance(World world) {
        this.bodies = world.bodies();
        this.budget = world.budget();
    }

    /** Whether the distance is less than {@code limit}. Only then are the fields set. */
    public boolean isBelow(int a, int b, double limit) {
        double dx = bodies.x[b] - bodies.x[a];
        double dy = bodies.y[b] - bodies.y[a];
        return bodies.areCircles(a, b)
                ? measureCircles(dx, dy, bodies.size[a] + bodies.size[b], limit)
                : measureHulls(a, b, new Vec(dx, dy), limit);
    }

    private boolean measureCircles(double dx, double dy, double radii, double limit) {
        double apart = Vec.length(dx, dy);
        if (apart >= radii + limit) {
            return false;
        }
        distance = apart - radii;
        boolean coincide = apart < Double.MIN_NORMAL;
        nx = coincide ? 1 : dx / apart;
        ny = coincide ? 0 : dy / apart;
        return true;
    }

    private boolean measureHulls(int a, int b, Vec offset, double limit) {
        double slack = bodies.tolerance(a, b);
        Vec overlap = bodies.localBounds(a).overlap(bodies.localBounds(b).translated(offset));
        if (-Math.min(overlap.x(), overlap.y()) > Math.max(0, limit) + slack) {
            return false;
        }
        SignedDistance gap = MinkowskiDifference.of(
                        bodies.localShape(a).hull(), bodies.localShape(b).hull(), budget)
                .signedDistance(offset, slack, slack);
        distance = gap.distance();
        nx = gap.normal().x();
        ny = gap.normal().y();
        return distance < limit;
    }

    /** The contact point of two bodies, given the normal from a to b. */
    public Vec point(int a, int b, Vec normal) {
        Vec anchor = bodies.position(a);
        if (bodies.isCircle[a]) {
            return anchor.plus(normal, bodies.size[a]);
        }
        Vec offset = bodies.position(b).minus(anchor);
        return anchor.plus(bodies.localShape(a)
                .hull()
                .closestPoints(
                        bodies.localShape(b).hull(), offset, new SignedDistance(0, normal), bodies.tolerance(a, b))
                .pointA());
    }
}
