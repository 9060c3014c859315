package dev.hitbox.geometry;

import org.jspecify.annotations.Nullable;

/**
 * A lower bound on the distance or time at which a query meets a box, and NaN if it never does. Every BVH orders and
 * prunes its traversal by one.
 */
public sealed interface TraversalMetric {
    double to(double minX, double minY, double maxX, double maxY);

    static TraversalMetric from(Bounds region) {
        return new Distance(region, null);
    }

    /** In metres, between boxes in longitude and latitude. */
    static TraversalMetric onEarth(Bounds region) {
        return new Distance(region, Earth.leastScale(region));
    }

    static TraversalMetric along(Bounds moving, Vec velocity) {
        return new Time(moving, velocity);
    }

    /** The distance between boxes that are this far apart on each axis, negative where they overlap on it. */
    static double gap(double x, double y) {
        return x > 0 && y > 0 ? Vec.length(x, y) : Math.max(0, Math.max(x, y));
    }

    /** A value lowered by more than the few roundings, or the underflow, that made it. */
    private static double roundedDown(double value) {
        return Math.max(0, value * (1 - 0x1p-49) - Double.MIN_NORMAL);
    }

    /** The distance from a box at rest. A third record for the Earth would stop the JIT from inlining any of them. */
    record Distance(Bounds from, @Nullable Vec earthScale) implements TraversalMetric {
        @Override
        public double to(double minX, double minY, double maxX, double maxY) {
            if (earthScale != null) {
                return Earth.distanceBelow(from, earthScale, minX, minY, maxX, maxY);
            }
            double x = Math.max(minX - from.maxX(), from.minX() - maxX);
            double y = Math.max(minY - from.maxY(), from.minY() - maxY);
            return roundedDown(gap(x, y));
        }
    }

    /** The time at which a moving box arrives. It divides, because the inverse of a tiny speed overflows. */
    record Time(Bounds moving, Vec velocity) implements TraversalMetric {
        @Override
        public double to(double minX, double minY, double maxX, double maxY) {
            double lowX = minX - moving.maxX();
            double highX = maxX - moving.minX();
            double lowY = minY - moving.maxY();
            double highY = maxY - moving.minY();
            double enter = roundedDown(Math.max(enter(lowX, highX, velocity.x()), enter(lowY, highY, velocity.y())));
            double leave = Math.min(leave(lowX, highX, velocity.x()), leave(lowY, highY, velocity.y()));
            return enter <= leave ? enter : Double.NaN;
        }

        private static double enter(double low, double high, double speed) {
            return speed == 0 ? 0 : (speed > 0 ? low : high) / speed;
        }

        private static double leave(double low, double high, double speed) {
            if (speed == 0) {
                return low <= 0 && high >= 0 ? Double.POSITIVE_INFINITY : -1;
            }
            return (speed > 0 ? high : low) / speed;
        }
    }
}
