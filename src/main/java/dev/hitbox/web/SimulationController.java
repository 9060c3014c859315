package dev.hitbox.web;

import dev.hitbox.io.json.route.SimulationWriter;
import dev.hitbox.io.registry.ResponseFormat;
import dev.hitbox.io.registry.Routes;
import dev.hitbox.io.svg.simulation.SimulationPicture;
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
        call.answer(Routes.STEP, (request, context, reply) -> switch (reply.format()) {
            case NDJSON ->
                simulations.stream(
                        request, context, frame -> reply.sendLine(out -> SimulationWriter.frame(out, frame)));
            case SVG -> simulations.sample(request, context, SimulationPicture.maxIntervals(request, reply.options()));
            default -> simulations.run(request, context);
        });
    }

    @PostMapping("/v1/simulation/batch")
    void batch(Call call) {
        call.answer(
                Routes.STEP_BATCH,
                (request, context, reply) -> reply.format() == ResponseFormat.SVG
                        ? simulations.track(request, context)
                        : simulations.run(request, context));
    }
}
