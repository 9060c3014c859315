package dev.hitbox.simulation.discrete;

import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.convex.Convex;
import dev.hitbox.narrowphase.convex.MinkowskiDifference;
import dev.hitbox.simulation.world.Bodies;
import dev.hitbox.simulation.world.Sinks;
import dev.hitbox.simulation.world.World;

/**
 * Warns, once in a run, of a move that discrete detection can get wrong. A body that is halfway through a thin wall is
 * pushed out on the far side, so the limit is half its width across the wall, however the wall lies. Two bodies that
 * each keep to that limit cannot swap sides either.
 */
final class TunnellingCheck {
    private final World world;
    private final Bodies bodies;
    private final Warnings warnings;

    /** Where the obstacles last left each body. */
    private final double[] freeX;

    private final double[] freeY;
    private boolean warned;

    TunnellingCheck(World world, Warnings warnings) {
        this.world = world;
        this.warnings = warnings;
        bodies = world.bodies();
        freeX = new double[bodies.count];
        freeY = new double[bodies.count];
    }

    void beforeMove(int i, double dx, double dy) {
        if (warned) {
            return;
        }
        if (isHalfItsWidth(i, dx, dy)) {
            warn(i, "travels half its width or more in a step, so it can pass through things.");
        } else if (!world.sinks().isEmpty() && crossesSink(i, new Vec(dx, dy))) {
            warn(i, "passes over a sink within a step, and does not fall in.");
        }
    }

    void afterObstacles(int i) {
        freeX[i] = bodies.x[i];
        freeY[i] = bodies.y[i];
    }

    /** The obstacles next see a body after the pushes of other bodies and the coming step's travel. */
    void afterPairs(int i) {
        if (warned || world.obstacles().isEmpty() || (bodies.x[i] == freeX[i] && bodies.y[i] == freeY[i])) {
            return;
        }
        double dt = world.request().dt();
        var free = new Vec(freeX[i], freeY[i]);
        Vec velocity = bodies.velocity(i).plus(world.request().gravity(), dt);
        Vec move = bodies.position(i).minus(free).plus(velocity, dt);
        if (isHalfItsWidth(i, move.x(), move.y()) && world.obstacles().cast(i, free, move) != null) {
            warn(i, "is pushed half its width or more in a step, so it can pass through an obstacle.");
        }
    }

    /** Along some axis, that is: exactly when twice the move takes the body clear of where it was. */
    private boolean isHalfItsWidth(int i, double dx, double dy) {
        if (dx * dx + dy * dy < bodies.size[i] * bodies.size[i]) {
            return false;
        }
        Convex hull = bodies.localShape(i).hull();
        return MinkowskiDifference.of(hull, hull, world.budget()).distance(new Vec(2 * dx, 2 * dy)) >= 0;
    }

    private boolean crossesSink(int i, Vec move) {
        Sinks sinks = world.sinks();
        return !move.isZero()
                && sinks.rayCast(i, bodies.center(i), move.unit(), move.length()) != null
                && sinks.containing(i, bodies.center(i).plus(move)) == null;
    }

    private void warn(int i, String what) {
        warned = true;
        warnings.add("Body " + i + " " + what + " Use the continuous solver, or a smaller dt.");
    }
}
