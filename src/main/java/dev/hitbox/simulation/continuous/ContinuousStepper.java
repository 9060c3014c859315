package dev.hitbox.simulation.continuous;

import dev.hitbox.budget.Budget;
import dev.hitbox.simulation.EventLog;
import dev.hitbox.simulation.SimulationRequest;
import dev.hitbox.simulation.StaticScene;
import dev.hitbox.simulation.world.PairLoop;
import dev.hitbox.simulation.world.WorldStepper;
import org.jspecify.annotations.Nullable;

/** The {@code continuous} step: undo overlaps, let resting contacts bear the weight, then fly from impact to impact. */
public final class ContinuousStepper extends WorldStepper {
    private final PairLoop pairs;
    private final PositionCorrection untangling;
    private final @Nullable RestingContactPhase settling;
    private final ToiEventLoop flight;

    public ContinuousStepper(SimulationRequest request, StaticScene scene, EventLog log, Budget budget) {
        super(request, scene, log, budget);
        var rest = RestThresholds.of(request);
        pairs = new PairLoop(world, rest.hasGravity() ? RestThresholds.SKIN : 0);
        untangling = new PositionCorrection(world, rest);
        settling = rest.hasGravity() ? new RestingContactPhase(world, rest) : null;
        flight = new ToiEventLoop(world, rest);
    }

    @Override
    protected void advance() {
        untangling.run(pairs);
        if (settling != null) {
            settling.run(pairs);
        }
        flight.run();
    }
}
