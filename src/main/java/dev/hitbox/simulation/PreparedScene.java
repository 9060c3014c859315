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

/** A request's geometry, checked and indexed once for its solver. Any number of runs and threads may share it. */
@FunctionalInterface
interface PreparedScene {
    /** For the prepared request, or one that differs from it only in its bodies' velocities. */
    Stepper newStepper(SimulationRequest request, EventLog log, Budget budget, Warnings warnings);

    static PreparedScene of(SimulationRequest request, Budget budget, Warnings warnings) {
        budget.stopwatch().enter(Phase.STEP);
        RequestValidator.require(request, budget, warnings);
        return switch (request.solver()) {
            case TEXTBOOK, DISCRETE -> discrete(StaticScene.of(request, budget));
            case CONTINUOUS -> continuous(StaticScene.of(request, budget));
            case RIGID -> rigid(RigidScene.of(request, budget, warnings));
        };
    }

    private static PreparedScene discrete(StaticScene scene) {
        return (request, log, budget, warnings) -> new DiscreteStepper(request, scene, log, budget, warnings);
    }

    private static PreparedScene continuous(StaticScene scene) {
        return (request, log, budget, warnings) -> new ContinuousStepper(request, scene, log, budget, warnings);
    }

    private static PreparedScene rigid(RigidScene scene) {
        return (request, log, budget, warnings) -> new RigidStepper(request, scene, log, budget);
    }
}
