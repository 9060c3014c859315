package dev.hitbox.simulation.world;

import dev.hitbox.budget.Budget;
import dev.hitbox.simulation.StaticScene;
import dev.hitbox.simulation.request.SimulationRequest;
import dev.hitbox.simulation.result.EventLog;

/** The state of a run whose bodies only translate, shared by the phases of a step. */
public record World(
        SimulationRequest request,
        Bodies bodies,
        NeighbourLists neighbours,
        Walls walls,
        ObstacleQueries obstacles,
        Sinks sinks,
        EventLog log,
        Budget budget) {

    /** Covers a body's entries in the flat arrays of every phase. */
    private static final long BYTES_PER_BODY = 256;

    static World of(SimulationRequest request, StaticScene scene, EventLog log, Budget budget) {
        budget.reserve(BYTES_PER_BODY * request.bodies().size());
        var bodies = new Bodies(request, budget);
        return new World(
                request,
                bodies,
                new NeighbourLists(bodies, request.broadPhase(), budget),
                new Walls(request.bounds(), bodies),
                new ObstacleQueries(scene.obstacles(), bodies, budget),
                new Sinks(scene.sinks(), bodies, budget),
                log,
                budget);
    }
}
