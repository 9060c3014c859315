package dev.hitbox.simulation;

import dev.hitbox.geometry.Vec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The end of a run.
 *
 * @param steps those really taken
 * @param frames null unless they were asked for and not streamed
 * @param events null unless they were asked for
 */
public record SimulationResult(
        int steps,
        double time,
        boolean atRest,
        List<Body> bodies,
        Stats stats,
        @Nullable List<Frame> frames,
        @Nullable List<Event> events) {

    /** Collisions are counted over the whole run; energy and momentum are those at its end. */
    public record Stats(long collisions, double kineticEnergy, Vec momentum) {}
}
