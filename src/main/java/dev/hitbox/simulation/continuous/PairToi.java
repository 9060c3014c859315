package dev.hitbox.simulation.continuous;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.cast.ShapeCast;
import dev.hitbox.narrowphase.cast.ShapeCastHit;
import dev.hitbox.narrowphase.convex.MinkowskiDifference;
import dev.hitbox.simulation.world.Bodies;
import org.jspecify.annotations.Nullable;

/** The time of impact of two bodies. Bodies that overlap already meet at once if they are closing. */
record PairToi(Bodies bodies, Trajectories paths, RestThresholds rest, Budget budget) {
    /** A contact that has used up its slop may still sink by this fraction of it, so that noise is no impact. */
    private static final double LAST_SLOP = 1.0 / 16;

    /** A touch after so long, at a depth that is 0 unless the bodies overlap already. */
    record Touch(double delay, Vec normal, double depth) {}

    /** The first touch from now to the step's end that is an impact, with its normal from a to b. */
    @Nullable
    Touch between(int a, int b, double now) {
        Vec offset = paths.position(b, now).minus(paths.position(a, now));
        Vec velocity = paths.velocity(b).minus(paths.velocity(a));
        double timeLeft = rest.dt() - now;
        Touch touch = bodies.areCircles(a, b)
                ? ofCircles(bodies.size[a] + bodies.size[b], offset, velocity, timeLeft)
                : ofHulls(a, b, offset, velocity, timeLeft);
        return touch == null || isWithinSlop(a, b, touch, -velocity.dot(touch.normal), timeLeft) ? null : touch;
    }

    /** Works across and along the line of travel: the usual quadratic loses a small target at a great distance. */
    private static @Nullable Touch ofCircles(double radii, Vec offset, Vec velocity, double timeLeft) {
        if (offset.dot(velocity) >= 0) {
            return null;
        }
        double speed = velocity.length();
        var along = new Vec(velocity.x() / speed, velocity.y() / speed);
        double across = along.left().dot(offset);
        if (Math.abs(across) >= radii) {
            return null;
        }
        double half = Math.sqrt((radii - across) * (radii + across));
        double distance = -offset.dot(along) - half;
        if (distance <= 0) {
            return new Touch(0, offset.unit(), radii - offset.length());
        }
        Vec apart = along.left().times(across).plus(along, -half);
        return distance > speed * timeLeft ? null : new Touch(distance / speed, apart.unit(), 0);
    }

    private @Nullable Touch ofHulls(int a, int b, Vec offset, Vec velocity, double timeLeft) {
        // Beyond this the two have passed each other, and a longer cast would only be less precise.
        double passed = offset.length()
                + 2 * (bodies.localBounds(a).magnitude() + bodies.localBounds(b).magnitude());
        Vec delta = velocity.unit().times(Math.min(passed, velocity.length() * timeLeft));
        if (delta.isZero()) {
            return null;
        }
        double graze = rest.hasGravity() ? slop(a, b) : bodies.tolerance(a, b);
        var cast = new ShapeCast(bodies.hull(b), offset, delta, Tolerance.of(graze), budget);
        cast.add(a, bodies.hull(a));
        ShapeCastHit impact = cast.first();
        if (impact == null) {
            return null;
        }
        double depth = impact.distance() > 0
                ? 0
                : -MinkowskiDifference.of(bodies.hull(a), bodies.hull(b), budget)
                        .distance(offset);
        return new Touch(impact.distance() / velocity.length(), impact.normal(), depth);
    }

    /** Whether the closing is only rounding, or is a resting or collapsing contact's and stays within the slop. */
    private boolean isWithinSlop(int a, int b, Touch touch, double closing, double timeLeft) {
        if (closing <= Tolerance.ROUNDING.at(paths.speedBound(a) + paths.speedBound(b))) {
            return true;
        }
        boolean collapsing = !rest.isElastic() && (paths.chatters(a) || paths.chatters(b));
        double room = Math.max(slop(a, b) - touch.depth, LAST_SLOP * slop(a, b));
        return (collapsing || rest.isSlow(closing, touch.normal)) && closing * (timeLeft - touch.delay) <= room;
    }

    private double slop(int a, int b) {
        return RestThresholds.SLOP * bodies.smallerSize(a, b);
    }
}
