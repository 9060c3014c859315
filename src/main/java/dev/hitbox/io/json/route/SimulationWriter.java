package dev.hitbox.io.json.route;

import dev.hitbox.io.json.JsonOut;
import dev.hitbox.io.json.ShapeWriter;
import dev.hitbox.simulation.request.BatchRequest;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.request.SimulationRequest;
import dev.hitbox.simulation.result.BatchResult;
import dev.hitbox.simulation.result.Event;
import dev.hitbox.simulation.result.Frame;
import dev.hitbox.simulation.result.SimulationResult;
import dev.hitbox.value.Names;
import java.util.List;

/** Writes the members of a simulation's answer and frames. */
public final class SimulationWriter {
    private SimulationWriter() {}

    public static void write(JsonOut out, SimulationRequest request, SimulationResult result) {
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

    public static void batch(JsonOut out, BatchRequest request, BatchResult results) {
        out.objects("results", results.outcomes(), outcome -> {
            write(out, request.base(), outcome.result());
            out.warnings(outcome.warnings().list());
        });
    }

    public static void frame(JsonOut out, Frame frame) {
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
