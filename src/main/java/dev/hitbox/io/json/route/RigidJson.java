package dev.hitbox.io.json.route;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Violation;
import dev.hitbox.geometry.Vec;
import dev.hitbox.io.json.JsonField;
import dev.hitbox.io.json.JsonIn;
import dev.hitbox.io.json.JsonOut;
import dev.hitbox.io.json.JsonRequest;
import dev.hitbox.simulation.request.Joint;
import dev.hitbox.simulation.request.RigidState;
import dev.hitbox.simulation.request.SimulationRequest;
import dev.hitbox.simulation.request.WarmStart;
import dev.hitbox.simulation.request.Zone;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The fields that only the rigid solver takes. The solver may be named after them, so the first use of each is noted,
 * to be refused later if need be.
 */
final class RigidJson {
    private static final int BYTES_PER_STATE = 256;
    private static final int BYTES_PER_INDEX = 20;
    private static final int BYTES_PER_ZONE = 96;
    private static final int BYTES_PER_JOINT = 256;

    private final JsonRequest request;
    private final JsonIn in;
    private final Map<String, String> firstUses = new LinkedHashMap<>();
    private long uses;

    RigidJson(JsonRequest request) {
        this.request = request;
        in = request.in();
    }

    /** One body's fields. */
    final class StateFields {
        private final long usesBefore = uses;
        private final JsonField<Vec> position = field("position", in::vector);
        private final JsonField<Double> angle = field("angleDegrees", in::number);
        private final JsonField<Double> spin = field("degreesPerSecond", in::number);
        private final JsonField<Double> friction = field("friction", in::nonNegative);
        private final JsonField<Double> restitution = field("restitution", in::nonNegative);
        private final JsonField<Double> rolling = field("rollingResistance", in::nonNegative);
        private final JsonField<Vec> surface = field("surfaceVelocity", in::vector);
        private final JsonField<Double> linearDamping = field("linearDamping", in::nonNegative);
        private final JsonField<Double> angularDamping = field("angularDamping", in::nonNegative);
        private final JsonField<Double> breakImpulse = field("breakImpulse", () -> in.number(0, JointJson.MAX_FORCE));
        private final JsonField<List<Integer>> brokenJoints = JsonField.optional(
                "brokenJoints", () -> in.list(BYTES_PER_INDEX, item("brokenJoints", () -> in.whole(0))));
        private final JsonField<Boolean> kinematic = field("kinematic", in::flag);
        private final JsonField<Boolean> fixedRotation = field("fixedRotation", in::flag);
        private final JsonField<WarmStart> warmStart = field("warmStart", () -> WarmStartJson.read(in));

        JsonField<?>[] all() {
            return new JsonField<?>[] {
                position,
                angle,
                spin,
                friction,
                restitution,
                rolling,
                surface,
                linearDamping,
                angularDamping,
                breakImpulse,
                kinematic,
                fixedRotation,
                brokenJoints,
                warmStart
            };
        }

        /** Null if the body had none of them. */
        @Nullable
        RigidState value() {
            if (uses == usesBefore) {
                return null;
            }
            in.budget().reserve(BYTES_PER_STATE);
            var traits = new RigidState.Traits(
                    friction.orNull(),
                    restitution.orNull(),
                    rolling.orNull(),
                    surface.orElse(Vec.ZERO),
                    linearDamping.orElse(0.0),
                    angularDamping.orElse(0.0),
                    breakImpulse.orNull(),
                    kinematic.orElse(false),
                    fixedRotation.orElse(false));
            return new RigidState(
                    position.orNull(),
                    angle.orElse(0.0),
                    spin.orElse(0.0),
                    traits,
                    brokenJoints.orElse(List.of()),
                    warmStart.orNull());
        }
    }

    <T> JsonField<T> field(String name, Supplier<T> reader) {
        return JsonField.optional(name, () -> noted(name, reader));
    }

    JsonField<List<Zone>> zones() {
        return request.itemsWithShapes("zones", BYTES_PER_ZONE, item("zones", this::zone), Zone::with)
                .optional();
    }

    JsonField<List<Joint>> joints() {
        return JsonField.optional("joints", () -> in.list(BYTES_PER_JOINT, item("joints", () -> JointJson.read(in))));
    }

    JsonField<List<String>> oneWayLayers() {
        return JsonField.optional("oneWayLayers", () -> in.list(JsonIn.BYTES_PER_NAME, item("oneWayLayers", in::name)));
    }

    /** Notes a list's use by its items: an empty one is none, since generated clients send one unasked. */
    private <T> Supplier<T> item(String list, Supplier<T> reader) {
        return () -> {
            uses++;
            firstUses.computeIfAbsent(
                    list, unused -> in.pointer().substring(0, in.pointer().lastIndexOf('/')));
            return reader.get();
        };
    }

    private <T> T noted(String name, Supplier<T> reader) {
        uses++;
        firstUses.computeIfAbsent(name, unused -> in.pointer());
        return reader.get();
    }

    private Zone zone() {
        var shape = JsonField.required("shape", request::shape);
        var deceleration = JsonField.optional("deceleration", in::nonNegative);
        var acceleration = JsonField.optional("acceleration", in::vector);
        var sinkBelowSpeed = JsonField.optional("sinkBelowSpeed", in::nonNegative);
        in.fields(shape, deceleration, acceleration, sinkBelowSpeed);
        return new Zone(shape.get(), deceleration.orNull(), acceleration.orElse(Vec.ZERO), sinkBelowSpeed.orElse(0.0));
    }

    /** Refuses the request if it has any of these fields. */
    void refuse() {
        if (!firstUses.isEmpty()) {
            throw new InvalidInputException(firstUses.entrySet().stream()
                    .map(use -> Violation.at(use.getValue(), SimulationRequest.needsRigid(use.getKey())))
                    .toList());
        }
    }

    /** Writes the members of a body that a run has placed. */
    static void write(JsonOut out, RigidState state) {
        out.vector("position", Objects.requireNonNull(state.position()));
        out.number("angleDegrees", state.angleDegrees());
        out.number("degreesPerSecond", state.degreesPerSecond());
        write(out, state.traits());
        if (!state.brokenJoints().isEmpty()) {
            out.indices("brokenJoints", state.brokenJoints().stream().mapToInt(joint -> joint));
        }
        if (state.warmStart() != null) {
            WarmStartJson.write(out, state.warmStart());
        }
    }

    private static void write(JsonOut out, RigidState.Traits traits) {
        writeIfSet(out, "friction", traits.friction(), Double.NaN);
        writeIfSet(out, "restitution", traits.restitution(), Double.NaN);
        writeIfSet(out, "rollingResistance", traits.rollingResistance(), Double.NaN);
        if (!traits.surfaceVelocity().isZero()) {
            out.vector("surfaceVelocity", traits.surfaceVelocity());
        }
        writeIfSet(out, "linearDamping", traits.linearDamping(), 0);
        writeIfSet(out, "angularDamping", traits.angularDamping(), 0);
        writeIfSet(out, "breakImpulse", traits.breakImpulse(), Double.NaN);
        if (traits.kinematic()) {
            out.flag("kinematic", true);
        }
        if (traits.fixedRotation()) {
            out.flag("fixedRotation", true);
        }
    }

    private static void writeIfSet(JsonOut out, String name, @Nullable Double value, double unset) {
        if (value != null && value != unset) {
            out.number(name, value);
        }
    }
}
