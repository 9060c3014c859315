package dev.hitbox.service;

import dev.hitbox.budget.RequestContext;
import dev.hitbox.simulation.Batch;
import dev.hitbox.simulation.Simulation;
import dev.hitbox.simulation.request.BatchRequest;
import dev.hitbox.simulation.request.SimulationRequest;
import org.springframework.stereotype.Service;

/** Steps bodies. A request carries the whole state, so a run can resume on any replica. */
@Service
public final class SimulationService {
    /** Checks the request and returns its run at step 0. */
    public Simulation start(SimulationRequest request, RequestContext context) {
        return new Simulation(request, context.budget(), context.warnings());
    }

    /** Checks the request and prepares the scene that its variants share. */
    public Batch start(BatchRequest request, RequestContext context) {
        return new Batch(request, context.budget(), context.warnings());
    }
}
