package dev.hitbox.simulation.continuous;

import dev.hitbox.geometry.Vec;
import dev.hitbox.simulation.request.SimulationRequest;
import dev.hitbox.simulation.world.Bodies;

/**
 * Where an impact ends and a resting contact begins. Lengths are fractions of the smaller body's {@linkplain
 * Bodies#size size} and speeds are fractions of g·dt, so no unit of length is assumed.
 *
 * @param gravityStep the velocity that gravity adds in one step
 * @param gravitySpeed its length, g·dt
 */
record RestThresholds(Vec gravityStep, double gravitySpeed, double restitution, double dt) {
    /** The linear slop: how far a resting contact may sink in before it is an impact again. */
    static final double SLOP = 0.006;

    /** The bounds of the {@linkplain #margin speculative margin}. */
    private static final double MIN_MARGIN = 0.02;

    private static final double MAX_MARGIN = 0.5;

    /** The greatest margin as a fraction of the sum of two bodies' sizes. */
    static final double REACH = MAX_MARGIN / 2;

    /** The restitution threshold along gravity: a slower bounce would be over within a few steps. */
    private static final double MIN_BOUNCE = 2;

    /** The restitution threshold across gravity, where nothing brings the bodies together again. */
    private static final double MIN_SIDEWAYS_BOUNCE = 0.2;

    /** A contact that rests loses energy, so an elastic scene's thresholds are only this fraction of the others'. */
    private static final double ELASTIC_FACTOR = 0.1;

    static RestThresholds of(SimulationRequest request) {
        Vec gravityStep = request.gravity().times(request.dt());
        return new RestThresholds(gravityStep, gravityStep.length(), request.restitution(), request.dt());
    }

    boolean hasGravity() {
        return gravitySpeed > 0;
    }

    boolean isElastic() {
        return restitution == 1;
    }

    /** The speculative margin: the gap within which a contact is made, about what a slow one closes in a step. */
    double margin(double size) {
        double travel = isElastic() ? 0 : MIN_BOUNCE * gravitySpeed * dt;
        return Math.min(MAX_MARGIN * size, MIN_MARGIN * size + travel);
    }

    /** Whether a contact that closes at that speed along a normal is under the restitution threshold. */
    boolean isSlow(double closing, Vec normal) {
        double threshold = Math.max(MIN_BOUNCE * Math.abs(gravityStep.dot(normal)), MIN_SIDEWAYS_BOUNCE * gravitySpeed);
        return closing <= (isElastic() ? ELASTIC_FACTOR * threshold : threshold);
    }
}
