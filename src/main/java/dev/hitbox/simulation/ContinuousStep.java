package dev.hitbox.simulation;

import org.jspecify.annotations.Nullable;

/** The {@code continuous} step: undo overlaps, let resting contacts bear the weight, then fly from impact to impact. */
final class ContinuousStep implements Runnable {
    private final PairLoop pairs;
    private final Untangling untangling;
    private final @Nullable Settling settling;
    private final Flight flight;

    ContinuousStep(World world) {
        var rest = Rest.of(world.request());
        pairs = new PairLoop(world, rest.hasGravity() ? Rest.SKIN : 0);
        untangling = new Untangling(world, rest);
        settling = rest.hasGravity() ? new Settling(world, rest) : null;
        flight = new Flight(world, rest);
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
