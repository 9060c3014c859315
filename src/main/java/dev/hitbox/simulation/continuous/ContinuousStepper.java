package dev.hitbox.simulation.continuous;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.Warnings;
import dev.hitbox.simulation.StaticScene;
import dev.hitbox.simulation.request.SimulationRequest;
import dev.hitbox.simulation.result.EventLog;
import dev.hitbox.simulation.world.PairLoop;
import dev.hitbox.simulation.world.WorldStepper;
import java.util.stream.IntStream;

/**
 * Continuous collision detection: undoes overlaps, solves the resting contacts, and then advances from one time of
 * impact to the next.
 */
public final class ContinuousStepper extends WorldStepper {
    private final RestThresholds rest;
    private final PairLoop pairs;
    private final PositionCorrection correction;
    private final RestingContacts contacts;
    private final ToiEventLoop impacts;
    private final Warnings warnings;
    private boolean warned;

    public ContinuousStepper(
            SimulationRequest request, StaticScene scene, EventLog log, Budget budget, Warnings warnings) {
        super(request, scene, log, budget);
        this.warnings = warnings;
        rest = RestThresholds.of(request);
        pairs = new PairLoop(world, rest.hasGravity() ? RestThresholds.MAX_MARGIN / 2 : 0);
        correction = new PositionCorrection(world, rest);
        contacts = new RestingContacts(world, rest);
        impacts = new ToiEventLoop(world, rest);
    }

    @Override
    protected void advance() {
        correction.run(pairs);
        if (rest.hasGravity()) {
            contacts.solve(pairs, body -> false);
        }
        impacts.run();
        if (rest.hasGravity() && IntStream.range(0, bodies.count).anyMatch(impacts::collapsed)) {
            // The slop or the limit on impacts has cut the collapse short. Its limit is a resting contact.
            pairs.rebuild();
            contacts.solve(pairs, impacts::collapsed);
        }
        warnOfJam();
    }

    /** In an inelastic scene a jam is a collapse, which ends at rest anyway. */
    private void warnOfJam() {
        for (int i = 0; i < bodies.count && rest.isElastic() && !warned; i++) {
            if (impacts.waited(i)) {
                warned = true;
                warnings.add("Body " + i + " had impacts at a rate of over 10,000 a step, and waited for the step to"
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
        pairs.rebuild();
        contacts.solve(pairs, body -> false);
        boolean balanced = bodies.areAtRest();
        IntStream.range(0, bodies.count).forEach(bodies::stop);
        return balanced;
    }
}
