package dev.hitbox.io.json.route;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.geometry.Vec;
import dev.hitbox.io.json.JsonField;
import dev.hitbox.io.json.JsonIn;
import dev.hitbox.io.json.JsonRequest;
import dev.hitbox.scene.Scene;
import dev.hitbox.scene.SceneBuilder.Keep;
import dev.hitbox.simulation.request.BatchRequest;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.request.SimulationRequest;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;

/** Reads a simulation's request, alone or with the variants of a batch. */
public final class SimulationReader {

    private static final int BYTES_PER_BODY = 80;
    private static final int BYTES_PER_VARIANT = 96;

    private final JsonRequest request;
    private final JsonIn in;
    private final RigidJson rigid;

    private SimulationReader(JsonRequest request) {
        this.request = request;
        in = request.in();
        rigid = new RigidJson(request);
    }

    public static SimulationRequest step(JsonRequest request) {
        return new SimulationReader(request).simulation();
    }

    public static BatchRequest batch(JsonRequest request) {
        return new SimulationReader(request).variants();
    }

    private BatchRequest variants() {
        var variants = JsonField.required("variants", () -> in.list(BYTES_PER_VARIANT, this::variant));
        SimulationRequest base = simulation(variants);
        return new BatchRequest(base, variants.get());
    }

    private BatchRequest.Variant variant() {
        var body = JsonField.required("body", () -> in.whole(0));
        var velocity = JsonField.optional("velocity", in::vector);
        JsonField<Double> spin = rigid.field("degreesPerSecond", in::number);
        var position = JsonField.optional("position", in::vector);
        in.fields(body, velocity, spin, position);
        if (velocity.orNull() == null && spin.orNull() == null && position.orNull() == null) {
            throw InvalidInputException.at(
                    in.pointer() + "/velocity", "The variant changes nothing. Give it a velocity or a position.");
        }
        return new BatchRequest.Variant(body.get(), velocity.orNull(), spin.orNull(), position.orNull());
    }

    private SimulationRequest simulation(JsonField<?>... more) {
        var bodies = JsonField.required("bodies", () -> in.list(BYTES_PER_BODY, this::body));
        var obstacles = request.scene("obstacles", Keep.DATA).optional();
        var sinks = request.scene("sinks", Keep.DATA).optional();
        var bounds = JsonField.optional("bounds", () -> RouteJson.bounds(in));
        var gravity = JsonField.optional("gravity", in::vector);
        var zones = rigid.zones();
        var joints = rigid.joints();
        var oneWay = rigid.oneWayLayers();
        request.fields(with(more, bodies, obstacles, sinks, bounds, gravity, zones, joints, oneWay));
        request.requirePlanar(obstacles.orElse(Scene.EMPTY), sinks.orElse(Scene.EMPTY));
        if (!SimulationRequest.isRigid(request.options())) {
            rigid.refuse();
        }
        return SimulationRequest.of(
                bodies.get(),
                obstacles.orElse(Scene.EMPTY),
                sinks.orElse(Scene.EMPTY),
                bounds.orNull(),
                gravity.orElse(Vec.ZERO),
                new LinkedHashSet<>(oneWay.orElse(List.of())),
                zones.orElse(List.of()),
                joints.orElse(List.of()),
                request.options(),
                in.budget().limits().steps());
    }

    private Body body() {
        var shape = JsonField.required("shape", request::shape);
        var velocity = JsonField.optional("velocity", in::vector);
        var mass = JsonField.optional("mass", () -> in.number(SimulationRequest.SMALLEST, Body.HEAVIEST));
        var removed = JsonField.optional("removed", in::flag);
        RigidJson.StateFields state = rigid.new StateFields();
        in.fields(with(state.all(), shape, velocity, mass, removed));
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
