package dev.hitbox.web;

import dev.hitbox.error.LimitException;
import dev.hitbox.io.Names;
import dev.hitbox.io.Option;
import dev.hitbox.io.Options;
import dev.hitbox.io.json.JsonOut;
import dev.hitbox.io.json.SimulationReader;
import dev.hitbox.io.json.SimulationWriter;
import dev.hitbox.io.svg.SimulationPicture;
import dev.hitbox.simulation.Simulation;
import dev.hitbox.simulation.SimulationRequest;
import dev.hitbox.simulation.SimulationResult;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Where bodies are after some steps, as one answer or as a stream of frames. */
@RestController
final class SimulationController {
    private static final Names<Option> OPTIONS = Options.named(
            Option.DT,
            Option.STEPS,
            Option.DECELERATION,
            Option.UNTIL_REST,
            Option.RESTITUTION,
            Option.SOLVER,
            Option.FRAME_EVERY,
            Option.EVENTS,
            Option.BROAD_PHASE,
            Option.LAYER_PAIRS,
            Option.IGNORE_UNKNOWN,
            Option.FORMAT,
            Option.Y_AXIS,
            Option.SNAPSHOTS);

    @PostMapping("/v1/simulation/step")
    void step(Call call) {
        Options options = call.options(OPTIONS);
        SimulationRequest request = new SimulationReader(options, call.budget(), call.warnings()).read(call.body());
        ResponseFormat format = call.format(options, ResponseFormat.JSON, ResponseFormat.NDJSON, ResponseFormat.SVG);
        if (format == ResponseFormat.SVG) {
            call.draw(options, easel -> SimulationPicture.draw(request, easel, call.warnings()));
            return;
        }
        var simulation = new Simulation(request, call.budget(), call.warnings());
        if (format == ResponseFormat.NDJSON) {
            call.turnLarge();
            call.answer(format, stream -> stream(simulation, call, stream));
        } else {
            SimulationResult result = simulation.run();
            call.answer(out -> SimulationWriter.result(out, result));
        }
    }

    /** A client that has left makes a write fail, which ends the run. */
    private static void stream(Simulation simulation, Call call, OutputStream stream) {
        try {
            SimulationResult result =
                    simulation.stream(frame -> send(stream, out -> SimulationWriter.frame(out, frame)));
            send(stream, out -> {
                SimulationWriter.result(out, result);
                out.warnings(call.warnings());
            });
        } catch (LimitException refusal) {
            send(stream, call.problem(refusal)::write);
        }
    }

    private static void send(OutputStream stream, Consumer<JsonOut> members) {
        JsonOut.line(stream, members);
        try {
            stream.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
