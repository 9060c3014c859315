package dev.hitbox.simulation.continuous;

import dev.hitbox.simulation.world.PairLoop;
import dev.hitbox.simulation.world.World;
import org.jspecify.annotations.Nullable;

/** The {@code continuous} step: undo overlaps, let resting contacts bear the weight, then fly from impact to impact. */
public final class ContinuousStepper implements Runnable {
    private final PairLoop pairs;
    private final PositionCorrection untangling;
    private final @Nullable RestingContactPhase settling;
    private final ToiEventLoop flight;

    public ContinuousStepper(World world) {
        var rest = RestThresholds.of(world.request());
        pairs = new PairLoop(world, rest.hasGravity() ? RestThresholds.SKIN : 0);
        untangling = new PositionCorrection(world, rest);
        settling = rest.hasGravity() ? new RestingContactPhase(world, rest) : null;
        flight = new ToiEventLoop(world, rest);
    }

    @Override
    public void run() {
        untangling.run(pairs);
        if (settling != null) {
            settling.run(pairs);
        }
        flight.run();
    }
}
