package dev.hitbox.simulation.continuous;

import dev.hitbox.geometry.Vec;
import dev.hitbox.simulation.world.World;
import dev.hitbox.simulation.world.WorldStepper;
import java.util.stream.IntStream;

/**
 * Continuous collision detection: undoes overlaps, solves the resting contacts, and then advances from one time of
 * impact to the next.
 */
public final class ContinuousStepper extends WorldStepper {
    private final RestThresholds rest;
    private final PositionCorrection correction;
    private final RestingContacts contacts;
    private final ToiEventLoop impacts;
    private boolean warned;

    public ContinuousStepper(World world) {
        super(world);
        rest = RestThresholds.of(world.request());
        correction = new PositionCorrection(world, rest);
        contacts = new RestingContacts(world, rest);
        impacts = new ToiEventLoop(world, rest);
    }

    @Override
    protected void advance() {
        correction.run();
        if (rest.hasGravity()) {
            contacts.solve(body -> false);
        }
        impacts.run();
        if (rest.hasGravity() && IntStream.range(0, bodies.count).anyMatch(impacts::collapsed)) {
            // The slop or the limit on impacts has cut the collapse short. Its limit is a resting contact.
            contacts.solve(impacts::collapsed);
        }
        warnOfJam();
    }

    /** In an inelastic scene a jam is a collapse, which ends at rest anyway. */
    private void warnOfJam() {
        for (int i = 0; i < bodies.count && rest.isElastic() && !warned; i++) {
            if (impacts.waited(i)) {
                warned = true;
                world.warnings()
                        .add("Body " + i + " had impacts at a rate of over 10,000 a step, and waited for the step to"
                                + " end. Use a smaller dt or, if it is wedged, give it room.");
            }
        }
    }

    /** Under gravity the bodies must also be in balance: a ball at the top of its flight is still, but not at rest. */
    @Override
    public boolean isAtRest() {
        return super.isAtRest() && (!rest.hasGravity() || isBalanced());
    }

    /** Tries the next step's gravity on bodies that are still, and leaves them as they were. */
    private boolean isBalanced() {
        accelerate();
        contacts.solve(body -> false);
        boolean balanced = super.isAtRest();
        bodies.forEachInPlay(i -> bodies.setVelocity(i, Vec.ZERO));
        return balanced;
    }
}
