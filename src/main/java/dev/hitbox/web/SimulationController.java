package dev.hitbox.web;

import dev.hitbox.io.json.route.SimulationReader;
import dev.hitbox.io.registry.AnswerWriters;
import dev.hitbox.service.SimulationService;
import dev.hitbox.simulation.request.BatchRequest;
import dev.hitbox.simulation.request.SimulationRequest;
import dev.hitbox.web.http.Call;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Where bodies are after some steps. */
@RestController
final class SimulationController {
    private final SimulationService simulations;

    SimulationController(SimulationService simulations) {
        this.simulations = simulations;
    }

    @PostMapping("/v1/simulation/step")
    void step(Call call) {
        SimulationRequest request = call.read(SimulationReader.STEP);
        call.reply(AnswerWriters.STEP).send(request, simulations.start(request, call.context()));
    }

    @PostMapping("/v1/simulation/batch")
    void batch(Call call) {
        BatchRequest request = call.read(SimulationReader.BATCH);
        call.reply(AnswerWriters.STEP_BATCH).send(request, simulations.start(request, call.context()));
    }
}
