package dev.hitbox.simulation;

import dev.hitbox.budget.Budget;
import dev.hitbox.simulation.request.SimulationRequest;

/** The part of a request that never moves, prepared once. Runs that differ only in their bodies may share it. */
public record StaticScene(StaticGeometry obstacles, StaticGeometry sinks) {
    static StaticScene of(SimulationRequest request, Budget budget) {
        return new StaticScene(
                new StaticGeometry(request.obstacles(), request.layerPairs(), budget),
                new StaticGeometry(request.sinks(), request.layerPairs(), budget));
    }
}
