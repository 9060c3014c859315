package dev.hitbox.simulation;

import dev.hitbox.guard.Budget;

/** What every phase of a step works on. */
record World(
        SimulationRequest request,
        Bodies bodies,
        Neighbours neighbours,
        Walls walls,
        Obstacles obstacles,
        Sinks sinks,
        EventLog log,
        Budget budget) {

    /** Covers a body's entries in the flat arrays of every phase. */
    private static final long BYTES_PER_BODY = 256;

    static World of(SimulationRequest request, Budget budget) {
        budget.reserve(BYTES_PER_BODY * request.bodies().size());
        var bodies = new Bodies(request, budget);
        return new World(
                request,
                bodies,
                new Neighbours(bodies, request.broadPhase(), budget),
                new Walls(request.bounds(), bodies),
                new Obstacles(new Scenery(request.obstacles(), bodies, budget), bodies, budget),
                new Sinks(new Scenery(request.sinks(), bodies, budget), bodies, budget),
                new EventLog(request, budget),
                budget);
    }
}
