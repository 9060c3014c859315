package dev.hitbox.io.json.route;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.geometry.Coordinates;
import dev.hitbox.geometry.Vec;
import dev.hitbox.io.RequestReader;
import dev.hitbox.io.json.GeometryJson;
import dev.hitbox.io.json.JsonField;
import dev.hitbox.io.json.JsonFields;
import dev.hitbox.io.json.JsonIn;
import dev.hitbox.io.json.JsonRequest;
import dev.hitbox.io.option.Option;
import dev.hitbox.io.option.Options;
import dev.hitbox.scene.LayerPairs;
import dev.hitbox.simulation.request.BatchRequest;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.request.SimulationRequest;
import dev.hitbox.simulation.request.Solver;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.Function;

/** Reads a simulation's request, alone or with the variants of a batch. */
public final class SimulationReader {
    public static final RequestReader<SimulationRequest> STEP =
            reader(request -> new SimulationReader(request).simulation()).withOptions(Option.SNAPSHOTS);

    public static final RequestReader<BatchRequest> BATCH = reader(request -> new SimulationReader(request).batch());

    private static final int STEPS_UNTIL_REST = 10_000;
    private static final int BYTES_PER_BODY = 80;
    private static final int BYTES_PER_VARIANT = 96;
    private static final SimulationRequest DEFAULTS =
            SimulationRequest.builder().build();

    private final JsonRequest request;
    private final JsonIn in;
    private final RigidJson rigid;

    private SimulationReader(JsonRequest request) {
        this.request = request;
        in = request.in();
        rigid = new RigidJson(request);
    }

    private static <Q> RequestReader<Q> reader(Function<JsonRequest, Q> query) {
        return JsonRequest.reader(query)
                .withOptions(
                        Option.DT,
                        Option.STEPS,
                        Option.DECELERATION,
                        Option.UNTIL_REST,
                        Option.RESTITUTION,
                        Option.FRICTION,
                        Option.ROLLING_RESISTANCE,
                        Option.SOLVER,
                        Option.FRAME_EVERY,
                        Option.EVENTS,
                        Option.BROAD_PHASE,
                        Option.LAYER_PAIRS,
                        Option.Y_AXIS)
                .withFiles("obstacles", "sinks");
    }

    private BatchRequest batch() {
        var variants = JsonField.required("variants", () -> in.list(BYTES_PER_VARIANT, this::variant));
        SimulationRequest base = simulation(variants);
        return new BatchRequest(base, variants.get());
    }

    private BatchRequest.Variant variant() {
        var body = JsonField.required("body", () -> in.whole(0));
        var velocity = JsonField.optional("velocity", () -> GeometryJson.vector(in));
        JsonField<Double> spin = rigid.field("degreesPerSecond", in::number);
        var position = JsonField.optional("position", () -> GeometryJson.vector(in));
        JsonFields.read(in, body, velocity, spin, position);
        if (velocity.orNull() == null && spin.orNull() == null && position.orNull() == null) {
            throw InvalidInputException.at(
                    in.pointer() + "/velocity", "The variant changes nothing. Give it a velocity or a position.");
        }
        return new BatchRequest.Variant(body.get(), velocity.orNull(), spin.orNull(), position.orNull());
    }

    private SimulationRequest simulation(JsonField<?>... more) {
        var bodies = JsonField.required("bodies", () -> in.list(BYTES_PER_BODY, this::body));
        var obstacles = request.shapes("obstacles").optional();
        var sinks = request.shapes("sinks").optional();
        var bounds = JsonField.optional("bounds", () -> GeometryJson.bounds(in));
        var gravity = JsonField.optional("gravity", () -> GeometryJson.vector(in));
        var layerPairs = LayerJson.pairs(request);
        var zones = rigid.zones();
        var joints = rigid.joints();
        var oneWay = rigid.oneWayLayers();
        request.fields(with(more, bodies, obstacles, sinks, bounds, gravity, layerPairs, zones, joints, oneWay));
        return settings(request.options())
                .bodies(bodies.get())
                .obstacles(obstacles.orElse(List.of()))
                .sinks(sinks.orElse(List.of()))
                .bounds(bounds.orNull())
                .gravity(gravity.orElse(Vec.ZERO))
                .layerPairs(request.options().layerPairs(layerPairs.orElse(LayerPairs.ALL)))
                .friction(request.options().nonNegative(Option.FRICTION, DEFAULTS.friction()))
                .rollingResistance(request.options().nonNegative(Option.ROLLING_RESISTANCE, 0))
                .oneWayLayers(new LinkedHashSet<>(oneWay.orElse(List.of())))
                .zones(zones.orElse(List.of()))
                .joints(joints.orElse(List.of()))
                .build();
    }

    private SimulationRequest.Builder settings(Options options) {
        Solver solver = options.choice(Option.SOLVER, DEFAULTS.solver());
        if (solver != Solver.RIGID) {
            rigid.refuse();
        }
        int steps = options.flag(Option.UNTIL_REST)
                ? Math.min(STEPS_UNTIL_REST, in.budget().limits().steps())
                : DEFAULTS.steps();
        return SimulationRequest.builder()
                .solver(solver)
                .dt(options.number(Option.DT, DEFAULTS.dt(), SimulationRequest.SMALLEST, Coordinates.MAX_MAGNITUDE))
                .steps(options.whole(Option.STEPS, steps, 0))
                .deceleration(options.nonNegative(Option.DECELERATION, DEFAULTS.deceleration()))
                .untilRest(options.flag(Option.UNTIL_REST))
                .restitution(options.number(Option.RESTITUTION, solver.defaultRestitution(), 0, 1))
                .frameEvery(options.has(Option.FRAME_EVERY) ? options.whole(Option.FRAME_EVERY, 1, 1) : null)
                .events(options.flag(Option.EVENTS))
                .broadPhase(options.choice(Option.BROAD_PHASE, DEFAULTS.broadPhase()));
    }

    private Body body() {
        var shape = JsonField.required("shape", request::shape);
        var velocity = JsonField.optional("velocity", () -> GeometryJson.vector(in));
        var mass = JsonField.optional("mass", () -> in.number(SimulationRequest.SMALLEST, Body.HEAVIEST));
        var removed = JsonField.optional("removed", in::flag);
        RigidJson.StateFields state = rigid.new StateFields();
        JsonFields.read(in, with(state.all(), shape, velocity, mass, removed));
        return new Body(
                shape.get(),
                velocity.orElse(Vec.ZERO),
                mass.orElse(Body.DEFAULT_MASS),
                removed.orElse(false),
                state.value());
    }

    private static JsonField<?>[] with(JsonField<?>[] last, JsonField<?>... first) {
        JsonField<?>[] both = Arrays.copyOf(first, first.length + last.length);
        System.arraycopy(last, 0, both, first.length, last.length);
        return both;
    }
}
