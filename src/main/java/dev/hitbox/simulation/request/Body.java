package dev.hitbox.simulation.request;

import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.TaggedShape;
import org.jspecify.annotations.Nullable;

/**
 * The whole state of one body.
 *
 * @param mass from {@link SimulationRequest#SMALLEST} to {@link #HEAVIEST}
 * @param removed whether it has entered a sink, after which it neither moves nor meets anything
 * @param rigid null unless the body has one of the fields of {@link Solver#RIGID}
 */
public record Body(
        TaggedShape shape,
        Vec velocity,
        double mass,
        boolean removed,
        @Nullable RigidState rigid) {
    public static final double DEFAULT_MASS = 1;

    /** Room for a star in grams, while no energy overflows. */
    public static final double HEAVIEST = 1e50;

    public Body(TaggedShape shape, Vec velocity, double mass, boolean removed) {
        this(shape, velocity, mass, removed, null);
    }

    public RigidState rigidOrDefault() {
        return rigid == null ? RigidState.DEFAULT : rigid;
    }

    public Body withoutWarmStart() {
        return rigid == null
                ? this
                : new Body(
                        shape,
                        velocity,
                        mass,
                        removed,
                        rigid.moved(rigid.position(), rigid.angleDegrees(), rigid.degreesPerSecond(), null));
    }

    /** An upper estimate of the heap that a frame's copy takes; the tags are shared, and so is a rigid body's shape. */
    public long bytes() {
        return rigid == null ? 176 + 16L * shape.shape().vertexCount() : 80 + rigid.bytes();
    }
}
