package dev.hitbox.simulation.result;

import dev.hitbox.simulation.request.Body;
import java.util.List;

/** The bodies after so many steps, in the request's order. */
public record Frame(int step, double time, List<Body> bodies) {
    public Frame withoutWarmStarts() {
        return new Frame(step, time, bodies.stream().map(Body::withoutWarmStart).toList());
    }

    /** An upper estimate of the heap that a frame of these bodies takes. */
    public static long bytes(List<Body> bodies) {
        return 96 + bodies.stream().mapToLong(Body::bytes).sum();
    }
}
