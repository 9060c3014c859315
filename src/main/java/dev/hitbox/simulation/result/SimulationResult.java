package dev.hitbox.simulation.result;

import dev.hitbox.geometry.Vec;
import dev.hitbox.simulation.request.Body;
import java.util.List;
import java.util.stream.Stream;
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

    public Frame lastFrame() {
        return new Frame(steps, time, bodies);
    }

    public SimulationResult withFrames(List<Frame> kept) {
        return new SimulationResult(steps, time, atRest, bodies, stats, kept, events);
    }

    /** An upper estimate of the heap that keeping this takes. */
    public long bytes() {
        Stream<List<Body>> ofFrames =
                frames == null ? Stream.empty() : frames.stream().map(Frame::bodies);
        long ofEvents = events == null ? 0 : (long) Event.BYTES * events.size();
        return ofEvents
                + Stream.concat(Stream.of(bodies), ofFrames)
                        .mapToLong(Frame::bytes)
                        .sum();
    }
}
