package dev.hitbox.io.json;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.geometry.Transform;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.simulation.rigid.shape.BodyShape;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads a simulation's body where a shape is expected. It stands for its shape in its place, or for none if removed. */
final class BodyAsShape {
    /** The keys of a body in an answer, but for {@code angleDegrees}, which shapes have too. */
    static final Set<String> KEYS = Set.of(
            "shape",
            "position",
            "removed",
            "velocity",
            "mass",
            "degreesPerSecond",
            "friction",
            "restitution",
            "rollingResistance",
            "surfaceVelocity",
            "linearDamping",
            "angularDamping",
            "breakImpulse",
            "kinematic",
            "fixedRotation",
            "brokenJoints",
            "warmStart");

    private final JsonIn in;
    private final Supplier<TaggedShape> shapeReader;
    private @Nullable TaggedShape shape;
    private @Nullable Vec position;
    private boolean removed;

    /** A fault in a value counts only if the object turns out to be a body. */
    private @Nullable InvalidInputException fault;

    BodyAsShape(JsonIn in, Supplier<TaggedShape> shapeReader) {
        this.in = in;
        this.shapeReader = shapeReader;
    }

    /** Reads the value of one of the {@link #KEYS}. */
    void read(String key) {
        int depth = in.depthAfterValue();
        try {
            switch (in.isNull() ? "" : key) {
                case "shape" -> shape = shapeReader.get();
                case "position" -> position = GeometryJson.vector(in);
                case "removed" -> removed = in.flag();
                default -> in.skip();
            }
        } catch (InvalidInputException e) {
            in.skipTo(depth);
            fault = fault == null ? e : fault;
        }
    }

    /** The shape, turned about its centroid and moved as the body is; null if the object had none. */
    @Nullable
    TaggedShape placed(double angleDegrees) {
        if (fault != null) {
            throw fault;
        }
        if (shape == null || (!removed && position == null && angleDegrees == 0)) {
            return shape;
        }
        if (removed) {
            return shape.with(Compound.EMPTY);
        }
        if (!shape.shape().hasArea() || shape.shape().area() == 0) {
            throw InvalidInputException.at(in.pointer() + "/shape", "A body needs area. Give the shape by itself.");
        }
        Vec centroid = BodyShape.centroidOf(shape.shape(), in.budget());
        Vec place = position == null ? centroid : position;
        return shape.with(Transform.of(place.x(), place.y(), angleDegrees)
                .apply(shape.shape().translated(centroid.negated())));
    }
}
