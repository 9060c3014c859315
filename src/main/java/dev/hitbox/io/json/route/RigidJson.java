package dev.hitbox.io.json.route;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Violation;
import dev.hitbox.geometry.Vec;
import dev.hitbox.io.json.GeometryJson;
import dev.hitbox.io.json.JsonField;
import dev.hitbox.io.json.JsonFields;
import dev.hitbox.io.json.JsonIn;
import dev.hitbox.io.json.JsonOut;
import dev.hitbox.io.json.JsonRequest;
import dev.hitbox.io.option.Option;
import dev.hitbox.io.value.Names;
import dev.hitbox.simulation.request.Joint;
import dev.hitbox.simulation.request.RigidState;
import dev.hitbox.simulation.request.Solver;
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
    private static final int BYTES_PER_STATE = 128;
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
        private final JsonField<Vec> position = field("position", () -> GeometryJson.vector(in));
        private final JsonField<Double> angle = field("angleDegrees", in::number);
        private final JsonField<Double> spin = field("degreesPerSecond", in::number);
        private final JsonField<Double> friction = field("friction", in::nonNegative);
        private final JsonField<Double> restitution = field("restitution", in::nonNegative);
        private final JsonField<Boolean> kinematic = field("kinematic", in::flag);
        private final JsonField<Boolean> fixedRotation = field("fixedRotation", in::flag);
        private final JsonField<WarmStart> warmStart = field("warmStart", () -> WarmStartJson.read(in));

        JsonField<?>[] all() {
            return new JsonField<?>[] {position, angle, spin, friction, restitution, kinematic, fixedRotation, warmStart
            };
        }

        /** Null if the body had none of them. */
        @Nullable
        RigidState value() {
            if (uses == usesBefore) {
                return null;
            }
            in.budget().reserve(BYTES_PER_STATE);
            return new RigidState(
                    position.orNull(),
                    angle.orElse(0.0),
                    spin.orElse(0.0),
                    friction.orNull(),
                    restitution.orNull(),
                    kinematic.orElse(false),
                    fixedRotation.orElse(false),
                    warmStart.orNull());
        }
    }

    <T> JsonField<T> field(String name, Supplier<T> reader) {
        return JsonField.optional(name, () -> noted(name, reader));
    }

    JsonField<List<Zone>> zones() {
        return list("zones", () -> request.itemsWithShapes(BYTES_PER_ZONE, this::zone, Zone::with));
    }

    JsonField<List<Joint>> joints() {
        return list("joints", () -> in.list(BYTES_PER_JOINT, () -> JointJson.read(in)));
    }

    /** An empty list is no use of the field, since generated clients send one unasked. */
    private <T> JsonField<List<T>> list(String name, Supplier<List<T>> reader) {
        return JsonField.optional(name, () -> {
            String pointer = in.pointer();
            List<T> items = reader.get();
            if (!items.isEmpty()) {
                firstUses.put(name, pointer);
            }
            return items;
        });
    }

    private <T> T noted(String name, Supplier<T> reader) {
        uses++;
        firstUses.computeIfAbsent(name, unused -> in.pointer());
        return reader.get();
    }

    private Zone zone() {
        var shape = JsonField.required("shape", request::shape);
        var deceleration = JsonField.optional("deceleration", in::nonNegative);
        var acceleration = JsonField.optional("acceleration", () -> GeometryJson.vector(in));
        var sinkBelowSpeed = JsonField.optional("sinkBelowSpeed", in::nonNegative);
        JsonFields.read(in, shape, deceleration, acceleration, sinkBelowSpeed);
        return new Zone(shape.get(), deceleration.orNull(), acceleration.orElse(Vec.ZERO), sinkBelowSpeed.orElse(0.0));
    }

    /** Refuses the request if it has any of these fields. */
    void refuseUnder(Solver solver) {
        if (!firstUses.isEmpty()) {
            throw new InvalidInputException(firstUses.entrySet().stream()
                    .map(use -> Violation.at(use.getValue(), needsRigid(use.getKey(), solver)))
                    .toList());
        }
        request.options().parsed(Option.FRICTION, 0, text -> {
            throw InvalidInputException.of(needsRigid(Option.FRICTION.label(), solver));
        });
    }

    private static String needsRigid(String field, Solver solver) {
        String otherwise = field.equals("angleDegrees") ? "move it into shape." : "leave it out.";
        return "Only the rigid solver takes " + field + " here, and this request's is " + Names.label(solver)
                + ". Set solver to rigid, or " + otherwise;
    }

    /** Writes the members of a body that a run has placed. */
    static void write(JsonOut out, RigidState state) {
        out.vector("position", Objects.requireNonNull(state.position()));
        out.number("angleDegrees", state.angleDegrees());
        out.number("degreesPerSecond", state.degreesPerSecond());
        if (state.friction() != null) {
            out.number("friction", state.friction());
        }
        if (state.restitution() != null) {
            out.number("restitution", state.restitution());
        }
        if (state.kinematic()) {
            out.flag("kinematic", true);
        }
        if (state.fixedRotation()) {
            out.flag("fixedRotation", true);
        }
        if (state.warmStart() != null) {
            WarmStartJson.write(out, state.warmStart());
        }
    }
}
