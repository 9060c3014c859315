package dev.hitbox.simulation.request;

import dev.hitbox.geometry.Vec;
import org.jspecify.annotations.Nullable;

/**
 * What a body has under {@link Solver#RIGID} only. Its shape stays as it was sent, and is placed by this pose.
 *
 * @param position of the centroid; null for where the shape has it
 * @param angleDegrees the turn about the centroid, from +x toward +y, not wrapped
 * @param friction null for the scene's
 * @param restitution null for the scene's
 */
public record RigidState(
        @Nullable Vec position,
        double angleDegrees,
        double degreesPerSecond,
        @Nullable Double friction,
        @Nullable Double restitution,
        boolean kinematic,
        boolean fixedRotation,
        @Nullable WarmStart warmStart) {

    public static final RigidState DEFAULT = new RigidState(null, 0, 0, null, null, false, false, null);

    public Vec positionOr(Vec centroid) {
        return position == null ? centroid : position;
    }

    /** The same kind of body in another state of motion. */
    public RigidState moved(@Nullable Vec to, double angle, double spin, @Nullable WarmStart forces) {
        return new RigidState(to, angle, spin, friction, restitution, kinematic, fixedRotation, forces);
    }

    long bytes() {
        return 128 + (warmStart == null ? 0 : warmStart.bytes());
    }
}
