package dev.hitbox.io.json.route;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.geometry.Vec;
import dev.hitbox.io.json.JsonField;
import dev.hitbox.io.json.JsonIn;
import dev.hitbox.simulation.request.Joint;
import dev.hitbox.value.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads one joint. Its type may come last, so all types' fields are read, and those that it does not take are refused. */
final class JointJson {
    private enum Type {
        REVOLUTE,
        DISTANCE,
        PRISMATIC,
        WHEEL,
        WELD
    }

    private static final Names<Type> TYPES = Names.of(List.of(Type.values()), type -> List.of(Names.label(type)));
    private static final List<String> SIGNED = List.of(
            "lowerDegrees", "upperDegrees", "motorDegreesPerSecond", "lower", "upper", "motorSpeed", "angleDegrees");
    private static final List<String> AMOUNTS = List.of("length", "maxLength", "hertz", "dampingRatio");

    /** Like masses, these may pass the range of coordinates. */
    private static final List<String> FORCES = List.of("maxMotorTorque", "maxMotorForce", "breakForce");

    static final double MAX_FORCE = 1e100;

    private final JsonIn in;

    /** The numbers that were given, less those that the joint has taken. */
    private final Map<String, Double> numbers = new LinkedHashMap<>();

    private JointJson(JsonIn in) {
        this.in = in;
    }

    static Joint read(JsonIn in) {
        return new JointJson(in).joint();
    }

    private Joint joint() {
        var type = JsonField.required("type", this::type);
        var a = JsonField.required("a", () -> in.whole(0));
        var b = JsonField.optional("b", () -> in.whole(0));
        var anchorA = JsonField.optional("anchorA", in::vector);
        var anchorB = JsonField.optional("anchorB", in::vector);
        var axis = JsonField.optional("axis", in::vector);
        var collide = JsonField.optional("collideConnected", in::flag);
        var fields = new ArrayList<JsonField<?>>(List.of(type, a, b, anchorA, anchorB, axis, collide));
        SIGNED.forEach(name -> fields.add(number(name, in::number)));
        AMOUNTS.forEach(name -> fields.add(number(name, in::nonNegative)));
        FORCES.forEach(name -> fields.add(number(name, () -> in.number(0, MAX_FORCE))));
        in.fields(fields.toArray(JsonField<?>[]::new));

        var anchors = new Joint.Anchors(
                a.get(),
                b.orElse(Joint.Anchors.WORLD),
                anchorA.orElse(Vec.ZERO),
                anchorB.orNull(),
                collide.orElse(false),
                take("breakForce", Double.POSITIVE_INFINITY));
        Joint joint = build(type.get(), anchors, axis.orNull());
        boolean slides = type.get() == Type.PRISMATIC || type.get() == Type.WHEEL;
        refuseUntaken(type.get(), axis.orNull() != null && !slides ? Set.of("axis") : numbers.keySet());
        return joint;
    }

    private Joint build(Type type, Joint.Anchors anchors, @Nullable Vec axis) {
        return switch (type) {
            case REVOLUTE ->
                new Joint.Revolute(
                        anchors,
                        limits("lowerDegrees", "upperDegrees"),
                        motor("motorDegreesPerSecond", "maxMotorTorque"));
            case DISTANCE -> distance(anchors);
            case PRISMATIC ->
                new Joint.Prismatic(
                        anchors,
                        unit(axis),
                        take("angleDegrees", 0),
                        limits("lower", "upper"),
                        motor("motorSpeed", "maxMotorForce"));
            case WHEEL ->
                new Joint.Wheel(
                        anchors,
                        unit(axis),
                        limits("lower", "upper"),
                        spring(),
                        motor("motorDegreesPerSecond", "maxMotorTorque"));
            case WELD -> new Joint.Weld(anchors, take("angleDegrees", 0));
        };
    }

    private Type type() {
        String name = in.text();
        return in.placed(() -> TYPES.require(name, "joint type"));
    }

    private JsonField<Double> number(String name, Supplier<Double> reader) {
        return JsonField.optional(name, () -> numbers.computeIfAbsent(name, unused -> reader.get()));
    }

    private double take(String name, double fallback) {
        return Objects.requireNonNullElse(numbers.remove(name), fallback);
    }

    private Joint.Limits limits(String lower, String upper) {
        var limits = new Joint.Limits(take(lower, Joint.Limits.NONE.lower()), take(upper, Joint.Limits.NONE.upper()));
        if (limits.lower() > limits.upper()) {
            throw fault(lower, lower + " must be at most " + upper + ". Swap them.");
        }
        return limits;
    }

    private Joint.@Nullable Motor motor(String speed, String most) {
        requireWith(speed, most, "the most that the motor can exert");
        return numbers.containsKey(most) ? new Joint.Motor(take(speed, 0), take(most, 0)) : null;
    }

    /** A length cannot default to the present one, which would differ from call to call. */
    private Joint distance(Joint.Anchors anchors) {
        requireWith("hertz", "length", "the spring's length at rest");
        Joint.Spring spring = spring();
        Double length = numbers.remove("length");
        double maxLength = take("maxLength", Double.POSITIVE_INFINITY);
        if (length == null && Double.isInfinite(maxLength)) {
            throw fault("length", "A distance joint needs length, for a rod or a spring, or maxLength, for a rope.");
        }
        if (length != null && spring == null && length > maxLength) {
            throw fault("maxLength", "A rod cannot be longer than maxLength. Give one of the two, or add hertz.");
        }
        return new Joint.Distance(anchors, length, spring, maxLength);
    }

    private Joint.@Nullable Spring spring() {
        requireWith("dampingRatio", "hertz", "the spring's frequency");
        var spring = new Joint.Spring(take("hertz", 0), take("dampingRatio", 0));
        return spring.hertz() > 0 ? spring : null;
    }

    private Vec unit(@Nullable Vec axis) {
        if (axis == null || axis.isZero()) {
            throw fault("axis", "This joint needs the direction in which it slides. Give an axis such as [1, 0].");
        }
        return axis.unit();
    }

    private void requireWith(String given, String needed, String meaning) {
        if (numbers.containsKey(given) && !numbers.containsKey(needed)) {
            throw fault(needed, given + " needs " + needed + ", " + meaning + ". Add it.");
        }
    }

    private void refuseUntaken(Type type, Set<String> names) {
        if (!names.isEmpty()) {
            String name = names.iterator().next();
            throw fault(name, "A " + Names.label(type) + " joint has no " + name + ". Remove it, or change the type.");
        }
    }

    private InvalidInputException fault(String field, String detail) {
        return InvalidInputException.at(in.pointer() + "/" + field, detail);
    }
}
