package dev.hitbox.io.json.route;

import dev.hitbox.geometry.Coordinates;
import dev.hitbox.geometry.Vec;
import dev.hitbox.io.Option;
import dev.hitbox.io.Options;
import dev.hitbox.io.RequestReader;
import dev.hitbox.io.json.JsonField;
import dev.hitbox.io.json.JsonFields;
import dev.hitbox.io.json.JsonIn;
import dev.hitbox.io.json.JsonRequest;
import dev.hitbox.scene.LayerPairs;
import dev.hitbox.simulation.Body;
import dev.hitbox.simulation.SimulationRequest;
import java.util.List;

/** Reads a simulation's request. */
public final class SimulationReader {
    public static final RequestReader<SimulationRequest> STEP = JsonRequest.reader(SimulationReader::request)
            .withOptions(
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
                    Option.Y_AXIS,
                    Option.SNAPSHOTS)
            .withFiles("obstacles", "sinks");

    private static final int BYTES_PER_BODY = 80;
    private static final SimulationRequest DEFAULTS =
            SimulationRequest.builder().build();

    private SimulationReader() {}

    private static SimulationRequest request(JsonRequest request) {
        JsonIn in = request.in();
        var bodies = JsonField.required("bodies", () -> in.list(BYTES_PER_BODY, () -> body(request)));
        var obstacles = request.shapes("obstacles").optional();
        var sinks = request.shapes("sinks").optional();
        var bounds = JsonField.optional("bounds", in::bounds);
        var gravity = JsonField.optional("gravity", in::vector);
        var layerPairs = request.layerPairs();
        request.fields(bodies, obstacles, sinks, bounds, gravity, layerPairs);
        Options options = request.options();
        if (options.flag(Option.UNTIL_REST) && !options.has(Option.STEPS)) {
            request.warnings().add("untilRest stops at steps, which is 1 by default. Give the most steps to take.");
        }
        return new SimulationRequest(
                bodies.get(),
                obstacles.orElse(List.of()),
                sinks.orElse(List.of()),
                bounds.orNull(),
                options.number(Option.DT, DEFAULTS.dt(), SimulationRequest.SMALLEST, Coordinates.MAX_MAGNITUDE),
                options.whole(Option.STEPS, DEFAULTS.steps(), 0),
                gravity.orElse(Vec.ZERO),
                options.number(Option.DECELERATION, DEFAULTS.deceleration(), 0, Coordinates.MAX_MAGNITUDE),
                options.flag(Option.UNTIL_REST),
                options.number(Option.RESTITUTION, DEFAULTS.restitution(), 0, 1),
                options.choice(Option.SOLVER, DEFAULTS.solver()),
                options.has(Option.FRAME_EVERY) ? options.whole(Option.FRAME_EVERY, 1, 1) : null,
                options.flag(Option.EVENTS),
                options.choice(Option.BROAD_PHASE, DEFAULTS.broadPhase()),
                options.layerPairs(layerPairs.orElse(LayerPairs.ALL)));
    }

    private static Body body(JsonRequest request) {
        JsonIn in = request.in();
        var shape = JsonField.required("shape", request::shape);
        var velocity = JsonField.optional("velocity", in::vector);
        var mass = JsonField.optional("mass", () -> in.number(SimulationRequest.SMALLEST, Body.HEAVIEST));
        var removed = JsonField.optional("removed", in::flag);
        JsonFields.read(in, shape, velocity, mass, removed);
        return new Body(shape.get(), velocity.orElse(Vec.ZERO), mass.orElse(Body.DEFAULT_MASS), removed.orElse(false));
    }
}
