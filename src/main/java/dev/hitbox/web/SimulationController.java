package dev.hitbox.web;

import dev.hitbox.io.registry.Routes;
import dev.hitbox.service.SimulationService;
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
        call.answer(Routes.STEP, simulations::start);
    }

    @PostMapping("/v1/simulation/batch")
    void batch(Call call) {
        call.answer(Routes.STEP_BATCH, simulations::start);
    }
}
