package dev.hitbox.simulation.request;

import dev.hitbox.geometry.Vec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a body has under {@link Solver#RIGID} only. Its shape stays as it was sent, and is placed by this pose.
 *
 * @param position of the centroid; null for where the shape has it
 * @param angleDegrees the turn about the centroid, from +x toward +y, not wrapped
 * @param brokenJoints the joints that have broken, of those whose a is this body
 */
public record RigidState(
        @Nullable Vec position,
        double angleDegrees,
        double degreesPerSecond,
        Traits traits,
        List<Integer> brokenJoints,
        @Nullable WarmStart warmStart) {
    public static final RigidState DEFAULT = new RigidState(null, 0, 0, Traits.DEFAULT, List.of(), null);

    /**
     * What a run never changes. The first three are null for the request's values.
     *
     * @param surfaceVelocity how its surface moves, as a belt's does, in the world's frame
     * @param linearDamping the rate, per second, at which its speed decays; {@code angularDamping} is that of its spin
     * @param breakImpulse a harder blow removes it; null if none does
     */
    public record Traits(
            @Nullable Double friction,
            @Nullable Double restitution,
            @Nullable Double rollingResistance,
            Vec surfaceVelocity,
            double linearDamping,
            double angularDamping,
            @Nullable Double breakImpulse,
            boolean kinematic,
            boolean fixedRotation) {
        public static final Traits DEFAULT = new Traits(null, null, null, Vec.ZERO, 0, 0, null, false, false);
    }

    public boolean kinematic() {
        return traits.kinematic;
    }

    public Vec positionOr(Vec centroid) {
        return position == null ? centroid : position;
    }

    /** The same kind of body in another state of motion. */
    public RigidState moved(@Nullable Vec to, double angle, double spin, @Nullable WarmStart forces) {
        return new RigidState(to, angle, spin, traits, brokenJoints, forces);
    }

    long bytes() {
        return 128 + 20L * brokenJoints.size() + (warmStart == null ? 0 : warmStart.bytes());
    }
}
