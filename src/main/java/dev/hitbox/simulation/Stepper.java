package dev.hitbox.simulation;

import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.result.SimulationResult;
import java.util.List;

/**
 * A solver with the state of one run. A step may depend only on the request and on what {@link #snapshot} returns,
 * so that a caller can resume a run bit for bit.
 */
public interface Stepper {
    /** Advances by one {@code dt}, gravity included. Steps count from 1, and the number serves only for messages. */
    void step(int number);

    /** Whether every velocity is exactly 0. */
    boolean isAtRest();

    /** The bodies after that many steps, as valid input, in the request's order. */
    List<Body> snapshot(int steps);

    SimulationResult.Stats stats();
}
