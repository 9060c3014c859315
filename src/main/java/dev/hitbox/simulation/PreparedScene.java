package dev.hitbox.simulation;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Stopwatch.Phase;
import dev.hitbox.error.Warnings;
import dev.hitbox.simulation.continuous.ContinuousStepper;
import dev.hitbox.simulation.discrete.DiscreteStepper;
import dev.hitbox.simulation.request.SimulationRequest;
import dev.hitbox.simulation.result.EventLog;
import dev.hitbox.simulation.rigid.RigidScene;
import dev.hitbox.simulation.rigid.RigidStepper;
import dev.hitbox.simulation.world.World;
import java.util.function.Function;

/** A request's geometry, checked and indexed once for its solver. Any number of runs and threads may share it. */
@FunctionalInterface
interface PreparedScene {
    /** For the prepared request, or one that differs from it only in its bodies' places and velocities. */
    Stepper newStepper(SimulationRequest request, EventLog log, Budget budget, Warnings warnings);

    static PreparedScene of(SimulationRequest request, Budget budget, Warnings warnings) {
        budget.stopwatch().enter(Phase.STEP);
        RequestValidator.require(request, budget, warnings);
        return switch (request.solver()) {
            case TEXTBOOK, DISCRETE -> translating(request, budget, DiscreteStepper::new);
            case CONTINUOUS -> translating(request, budget, ContinuousStepper::new);
            case RIGID -> {
                RigidScene scene = RigidScene.of(request, budget, warnings);
                yield (run, log, own, unused) -> new RigidStepper(run, scene, log, own);
            }
        };
    }

    private static PreparedScene translating(
            SimulationRequest request, Budget budget, Function<World, Stepper> stepper) {
        var obstacles = new StaticGeometry(request.obstacles(), request.layerPairs(), budget);
        var sinks = new StaticGeometry(request.sinks(), request.layerPairs(), budget);
        return (run, log, own, warnings) -> stepper.apply(World.of(run, obstacles, sinks, log, own, warnings));
    }
}
