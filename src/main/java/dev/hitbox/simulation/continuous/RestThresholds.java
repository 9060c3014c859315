package dev.hitbox.simulation.continuous;

import dev.hitbox.geometry.Vec;
import dev.hitbox.simulation.SimulationRequest;
import dev.hitbox.simulation.world.LocalShape;

/**
 * Where the continuous solver draws the line between a bounce and a resting contact. Lengths are shares of the smaller
 * body's {@linkplain LocalShape#size size}; speeds are multiples of the fall, which is what gravity adds in one step.
 *
 * <p>The errors in a pile's contacts grow with its size, and so do the speeds that are put down to them. A few bodies
 * behave almost ideally, while a hundred hold together as if they had friction.
 *
 * @param piles as of this step's start
 */
record RestThresholds(Vec fall, double fallSpeed, double restitution, Islands piles) {
    /** Bodies this near may rest on each other. */
    static final double SKIN = 0.02;

    /** How far a resting contact may sink in before it is an impact again. */
    static final double SLOP = 0.006;

    /** A resting body gains one fall in a step; twice that is a bounce. */
    private static final double BOUNCE = 2;

    private static final double CREEP_PER_BODY = 0.01;

    /** Under 1, so that a body with nothing beneath it always falls. */
    private static final double MAX_CREEP = 0.9;

    /** A surface that gravity does not press on is taken to bear this share of the fall, and the pile's creep. */
    private static final double SIDEWAYS = 0.1;

    /** Of the speed that restitution should take from a bounce, at least this share is really lost. */
    private static final double SURE_LOSS = 0.1;

    static RestThresholds of(SimulationRequest request) {
        Vec fall = request.gravity().times(request.dt());
        return new RestThresholds(
                fall,
                fall.length(),
                request.restitution(),
                new Islands(request.bodies().size()));
    }

    boolean hasGravity() {
        return fallSpeed > 0;
    }

    /** Whether a body that closes on something at that speed along a normal is too slow to bounce. */
    boolean isSlow(int body, double closing, double nx, double ny) {
        double pressing = Math.abs(fall.x() * nx + fall.y() * ny);
        return closing <= BOUNCE * Math.max(pressing, SIDEWAYS * fallSpeed + creepSpeed(piles.sizeAround(body)));
    }

    /** The speed below which a body in a pile of so many is stopped. */
    double creepSpeed(int pile) {
        return Math.min(MAX_CREEP, CREEP_PER_BODY * pile) * fallSpeed;
    }

    /**
     * The speed at which a body leaves a wall or obstacle. Gravity acts only at a step's start, so a bounce early in
     * the step gains height for nothing. A low bounce pays that back, or it could repeat for ever.
     *
     * @param normal points into the surface
     * @param fraction how much of the step has passed
     */
    double reboundSpeed(double closing, Vec normal, double fraction) {
        if (restitution == 1) {
            return closing;
        }
        double unearned = Math.max(0, (1 - 2 * fraction) * fall.dot(normal));
        double most = closing * (1 - SURE_LOSS * (1 - restitution)) - unearned;
        return Math.max(0, Math.min(restitution * closing, most));
    }
}
