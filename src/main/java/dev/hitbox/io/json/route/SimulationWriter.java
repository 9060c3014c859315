package dev.hitbox.io.json.route;

import dev.hitbox.error.Warnings;
import dev.hitbox.io.json.JsonOut;
import dev.hitbox.io.json.ShapeWriter;
import dev.hitbox.simulation.Batch;
import dev.hitbox.simulation.Simulation;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.result.Event;
import dev.hitbox.simulation.result.Frame;
import dev.hitbox.simulation.result.SimulationResult;
import dev.hitbox.value.Names;
import java.io.OutputStream;
import java.util.List;

/** Writes the members of a simulation's answer and frames. */
public final class SimulationWriter {
    private SimulationWriter() {}

    /** One line a frame, each sent as it is computed, and then the result. A caller that has left ends the run. */
    public static void stream(Simulation simulation, Warnings warnings, OutputStream stream) {
        SimulationResult result = simulation.stream(frame -> JsonOut.flushedLine(stream, out -> frame(out, frame)));
        JsonOut.flushedLine(stream, out -> {
            result(out, result);
            out.warnings(warnings);
        });
    }

    public static void result(JsonOut out, SimulationResult result) {
        out.number("steps", result.steps());
        out.number("time", result.time());
        out.flag("atRest", result.atRest());
        bodies(out, result.bodies());
        out.object("stats", () -> {
            out.number("collisions", result.stats().collisions());
            out.number("kineticEnergy", result.stats().kineticEnergy());
            out.vector("momentum", result.stats().momentum());
        });
        if (result.frames() != null) {
            out.objects("frames", result.frames(), frame -> frame(out, frame));
        }
        if (result.events() != null) {
            out.objects("events", result.events(), event -> event(out, event));
        }
    }

    public static void batch(JsonOut out, List<Batch.Outcome<SimulationResult>> outcomes) {
        out.objects("results", outcomes, outcome -> {
            result(out, outcome.value());
            out.warnings(outcome.warnings());
        });
    }

    private static void frame(JsonOut out, Frame frame) {
        out.number("step", frame.step());
        out.number("time", frame.time());
        bodies(out, frame.bodies());
    }

    private static void bodies(JsonOut out, List<Body> bodies) {
        out.objects("bodies", bodies, body -> {
            out.object("shape", () -> ShapeWriter.write(out, body.shape()));
            out.vector("velocity", body.velocity());
            out.number("mass", body.mass());
            if (body.removed()) {
                out.flag("removed", true);
            }
            if (body.rigid() != null) {
                RigidJson.write(out, body.rigid());
            }
        });
    }

    private static void event(JsonOut out, Event event) {
        out.number("step", event.step());
        out.number("time", event.time());
        out.text("kind", Names.label(event.kind()));
        out.number("a", event.a());
        out.number("b", event.b());
        out.text("idA", event.idA());
        out.text("idB", event.idB());
        out.vector("point", event.point());
        out.vector("normal", event.normal());
        out.number("impulse", event.impulse());
    }
}
