package dev.hitbox.simulation.world;

import dev.hitbox.budget.Budget;
import dev.hitbox.simulation.EventLog;
import dev.hitbox.simulation.SimulationRequest;
import dev.hitbox.simulation.neighbours.NeighbourLists;

/** What every phase of a step works on. */
public record World(
        SimulationRequest request,
        Bodies bodies,
        NeighbourLists neighbours,
        Walls walls,
        Obstacles obstacles,
        Sinks sinks,
        EventLog log,
        Budget budget) {

    /** Covers a body's entries in the flat arrays of every phase. */
    private static final long BYTES_PER_BODY = 256;

    public static World of(SimulationRequest request, Budget budget) {
        budget.reserve(BYTES_PER_BODY * request.bodies().size());
        var bodies = new Bodies(request, budget);
        return new World(
                request,
                bodies,
                new NeighbourLists(bodies, request.broadPhase(), budget),
                new Walls(request.bounds(), bodies),
                new Obstacles(new StaticGeometry(request.obstacles(), bodies, budget), bodies, budget),
                new Sinks(new StaticGeometry(request.sinks(), bodies, budget), bodies, budget),
                new EventLog(request, budget),
                budget);
    }
}
