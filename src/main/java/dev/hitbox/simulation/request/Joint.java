package dev.hitbox.simulation.request;

import dev.hitbox.geometry.Vec;
import org.jspecify.annotations.Nullable;

/** A constraint between body a and either body b or the world. Angles and travel are a's less b's. */
public sealed interface Joint {
    Anchors anchors();

    /**
     * Where a joint is attached.
     *
     * @param b {@link #WORLD} if there is no second body
     * @param onA an offset from a's centroid, before a is turned
     * @param onB the same for b, or a point of the world
     */
    record Anchors(int a, int b, Vec onA, Vec onB) {
        public static final int WORLD = -1;
    }

    /** The range of an angle in degrees, or of a travel; infinite at an end that is free. */
    record Limits(double lower, double upper) {
        public static final Limits NONE = new Limits(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    }

    /** Drives toward a speed, in degrees or lengths per second, with at most a torque or force. */
    record Motor(double speed, double maxForce) {}

    /** A damped spring, by its natural frequency. */
    record Spring(double hertz, double dampingRatio) {}

    /** A hinge. */
    record Revolute(
            @Override Anchors anchors,
            Limits limits,
            @Nullable Motor motor) implements Joint {}

    /** A rod of a length, a spring of that rest length, or a rope, which has only a finite {@code maxLength}. */
    record Distance(
            @Override Anchors anchors,
            @Nullable Double length,
            @Nullable Spring spring,
            double maxLength) implements Joint {}

    /** A slider along a unit axis in b's frame, which keeps the bodies at an angle. */
    record Prismatic(
            @Override Anchors anchors,
            Vec axis,
            double angleDegrees,
            Limits limits,
            @Nullable Motor motor) implements Joint {}

    /** Keeps the anchors together and the bodies at an angle. */
    record Weld(@Override Anchors anchors, double angleDegrees) implements Joint {}
}
