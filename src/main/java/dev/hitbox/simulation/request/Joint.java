package dev.hitbox.simulation.request;

import dev.hitbox.geometry.Vec;
import org.jspecify.annotations.Nullable;

/** A constraint between body a and either body b or the world. Angles and travel are a's less b's. */
public sealed interface Joint {
    Anchors anchors();

    /** What to do for each type of joint. It stands for a switch on the type, and the compiler asks for every case. */
    interface Cases<T> {
        T revolute(Revolute hinge);

        T distance(Distance link);

        T prismatic(Prismatic slider);

        T wheel(Wheel wheel);

        T weld(Weld weld);
    }

    <T> T match(Cases<T> cases);

    /**
     * Where and how firmly a joint is attached.
     *
     * @param b {@link #WORLD} if there is no second body
     * @param onA an offset from a's centroid, before a is turned
     * @param statedOnB the same for b, or a point of the world; null if it was left out
     * @param breakForce a greater force ends the joint; infinite if none does
     */
    record Anchors(int a, int b, Vec onA, @Nullable Vec statedOnB, boolean collideConnected, double breakForce) {
        public static final int WORLD = -1;

        /** Those of a joint that never breaks, and whose bodies do not collide. */
        public Anchors(int a, int b, Vec onA, Vec onB) {
            this(a, b, onA, onB, false, Double.POSITIVE_INFINITY);
        }

        public Vec onB() {
            return statedOnB == null ? Vec.ZERO : statedOnB;
        }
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
            @Nullable Motor motor) implements Joint {
        @Override
        public <T> T match(Cases<T> cases) {
            return cases.revolute(this);
        }
    }

    /** A rod of a length, a spring of that rest length, or a rope, which has only a finite {@code maxLength}. */
    record Distance(
            @Override Anchors anchors,
            @Nullable Double length,
            @Nullable Spring spring,
            double maxLength) implements Joint {
        @Override
        public <T> T match(Cases<T> cases) {
            return cases.distance(this);
        }
    }

    /** A slider along a unit axis in b's frame, which keeps the bodies at an angle. */
    record Prismatic(
            @Override Anchors anchors,
            Vec axis,
            double angleDegrees,
            Limits limits,
            @Nullable Motor motor) implements Joint {
        @Override
        public <T> T match(Cases<T> cases) {
            return cases.prismatic(this);
        }
    }

    /** A slider along a unit axis in b's frame, on which a turns freely. The spring pulls the travel toward 0. */
    record Wheel(
            @Override Anchors anchors,
            Vec axis,
            Limits limits,
            @Nullable Spring spring,
            @Nullable Motor motor) implements Joint {
        @Override
        public <T> T match(Cases<T> cases) {
            return cases.wheel(this);
        }
    }

    /** Keeps the anchors together and the bodies at an angle. */
    record Weld(@Override Anchors anchors, double angleDegrees) implements Joint {
        @Override
        public <T> T match(Cases<T> cases) {
            return cases.weld(this);
        }
    }
}
