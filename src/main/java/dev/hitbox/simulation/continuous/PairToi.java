package dev.hitbox.simulation.continuous;

import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.cast.ShapeCast;
import dev.hitbox.narrowphase.cast.ShapeCastHit;
import dev.hitbox.narrowphase.convex.MinkowskiDifference;
import dev.hitbox.simulation.world.Bodies;
import dev.hitbox.simulation.world.World;
import org.jspecify.annotations.Nullable;

/** The time of impact of two bodies. Bodies that overlap already meet at once if they are closing. */
final class PairToi {
    /** A contact that has used up its slop may still sink by this fraction of it, so that noise is no impact. */
    private static final double LAST_SLOP = 1.0 / 16;

    private final World world;
    private final Bodies bodies;
    private final Trajectories paths;
    private final RestThresholds rest;
    private final double dt;

    /** The pair in hand: b's offset and velocity relative to a, and the time that is left of the step. */
    private double dx;

    private double dy;
    private double vx;
    private double vy;
    private double timeLeft;

    /** A touch after so long, at a depth that is 0 unless the bodies overlap already. */
    private record Touch(double delay, Vec normal, double depth) {}

    PairToi(World world, Trajectories paths, RestThresholds rest) {
        this.world = world;
        this.bodies = world.bodies();
        this.paths = paths;
        this.rest = rest;
        this.dt = world.request().dt();
    }

    @Nullable
    ToiEvent between(int body, int other, double now) {
        int a = Math.min(body, other);
        int b = Math.max(body, other);
        dx = paths.x(b, now) - paths.x(a, now);
        dy = paths.y(b, now) - paths.y(a, now);
        vx = paths.vx(b) - paths.vx(a);
        vy = paths.vy(b) - paths.vy(a);
        timeLeft = dt - now;
        Touch touch = bodies.areCircles(a, b) ? ofCircles(bodies.size[a] + bodies.size[b]) : ofHulls(a, b);
        return touch == null || isWithinSlop(a, b, touch)
                ? null
                : new ToiEvent.Pair(Math.min(dt, now + touch.delay), body, other, paths.impacts(other), touch.normal);
    }

    /** Works across and along the line of travel: the usual quadratic loses a small target at a great distance. */
    private @Nullable Touch ofCircles(double radii) {
        if (dx * vx + dy * vy >= 0) {
            return null;
        }
        double speed = Vec.length(vx, vy);
        double ux = vx / speed;
        double uy = vy / speed;
        double across = ux * dy - uy * dx;
        if (Math.abs(across) >= radii) {
            return null;
        }
        double half = Math.sqrt((radii - across) * (radii + across));
        double distance = -(dx * ux + dy * uy) - half;
        if (distance <= 0) {
            return new Touch(0, new Vec(dx, dy).unit(), radii - Vec.length(dx, dy));
        }
        return distance > speed * timeLeft
                ? null
                : new Touch(distance / speed, new Vec(-ux * half - uy * across, ux * across - uy * half).unit(), 0);
    }

    private @Nullable Touch ofHulls(int a, int b) {
        var offset = new Vec(dx, dy);
        var velocity = new Vec(vx, vy);
        if (velocity.isZero()) {
            return null;
        }
        // Beyond this the two have passed each other, and a longer cast would only be less precise.
        double passed = offset.length()
                + 2 * (bodies.localBounds(a).magnitude() + bodies.localBounds(b).magnitude());
        Vec delta = velocity.unit().times(Math.min(passed, velocity.length() * timeLeft));
        double graze = rest.hasGravity() ? slop(a, b) : bodies.tolerance(a, b);
        var cast = new ShapeCast(bodies.localShape(b).hull(), offset, delta, Tolerance.of(graze), world.budget());
        cast.add(a, bodies.localShape(a).hull());
        ShapeCastHit impact = delta.isZero() ? null : cast.first();
        if (impact == null) {
            return null;
        }
        double depth = impact.distance() > 0
                ? 0
                : -MinkowskiDifference.of(
                                bodies.localShape(a).hull(),
                                bodies.localShape(b).hull(),
                                world.budget())
                        .distance(offset);
        return new Touch(impact.distance() / velocity.length(), impact.normal(), depth);
    }

    /**
     * Whether the closing is only rounding, or is a resting or collapsing contact's and stays within the slop for this
     * step.
     */
    private boolean isWithinSlop(int a, int b, Touch touch) {
        Vec normal = touch.normal;
        double closing = -(vx * normal.x() + vy * normal.y());
        if (closing <= Tolerance.ROUNDING.at(paths.speedBound(a) + paths.speedBound(b))) {
            return true;
        }
        boolean collapsing = !rest.isElastic() && (paths.chatters(a) || paths.chatters(b));
        double room = Math.max(slop(a, b) - touch.depth, LAST_SLOP * slop(a, b));
        return (collapsing || rest.isSlow(closing, normal.x(), normal.y()))
                && closing * (timeLeft - touch.delay) <= room;
    }

    private double slop(int a, int b) {
        return RestThresholds.SLOP * bodies.smallerSize(a, b);
    }
}
