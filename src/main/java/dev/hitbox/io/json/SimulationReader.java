package dev.hitbox.io.json;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Coordinates;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.Option;
import dev.hitbox.io.Options;
import dev.hitbox.scene.LayerPairs;
import dev.hitbox.simulation.Body;
import dev.hitbox.simulation.SimulationRequest;
import java.util.List;

/** Reads a simulation's request. Options that the body holds are added to those of the query string. */
public record SimulationReader(Options options, Budget budget, Warnings warnings) {
    private static final int BYTES_PER_BODY = 80;
    private static final int BYTES_PER_REFERENCE = 16;
    private static final SimulationRequest DEFAULTS =
            SimulationRequest.builder().build();

    public SimulationRequest read(InputFile body) {
        return JsonRequest.read(body, options, budget, warnings, this::request);
    }

    private SimulationRequest request(JsonRequest request) {
        JsonIn in = request.in();
        var bodies = Slot.required("bodies", () -> in.list(BYTES_PER_BODY, () -> body(request)));
        var obstacles = shapes("obstacles", request);
        var sinks = shapes("sinks", request);
        var bounds = Slot.optional("bounds", () -> bounds(in));
        var gravity = Slot.optional("gravity", in::vector);
        var layerPairs = request.layerPairs();
        request.fields(bodies, obstacles, sinks, bounds, gravity, layerPairs);
        if (options.flag(Option.UNTIL_REST) && !options.has(Option.STEPS)) {
            warnings.add("untilRest stops at steps, which is 1 by default. Give the most steps to take.");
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
        var shape = Slot.required("shape", request::shape);
        var velocity = Slot.optional("velocity", in::vector);
        var mass = Slot.optional("mass", () -> in.number(SimulationRequest.SMALLEST, Body.HEAVIEST));
        var removed = Slot.optional("removed", in::flag);
        Slots.read(in, shape, velocity, mass, removed);
        return new Body(shape.get(), velocity.orElse(Vec.ZERO), mass.orElse(Body.DEFAULT_MASS), removed.orElse(false));
    }

    private static Slot<List<TaggedShape>> shapes(String name, JsonRequest request) {
        return Slot.optional(name, () -> request.in().list(BYTES_PER_REFERENCE, request::shape));
    }

    private static Bounds bounds(JsonIn in) {
        Slot<Double> minX = Slot.required("minX", in::number);
        Slot<Double> minY = Slot.required("minY", in::number);
        Slot<Double> maxX = Slot.required("maxX", in::number);
        Slot<Double> maxY = Slot.required("maxY", in::number);
        Slots.read(in, minX, minY, maxX, maxY);
        if (minX.get() > maxX.get() || minY.get() > maxY.get()) {
            throw in.fault("minX must be at most maxX, and minY at most maxY. Swap them.");
        }
        return new Bounds(minX.get(), minY.get(), maxX.get(), maxY.get());
    }
}
