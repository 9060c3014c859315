package dev.hitbox.narrowphase;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;

/** A lower bound on how far a query must go to meet anything in a box; NaN if it never does. */
@FunctionalInterface
interface Reach {
    double to(double minX, double minY, double maxX, double maxY);

    /** The gap from a region. */
    static Reach from(Bounds region) {
        return (minX, minY, maxX, maxY) -> gap(
                Math.max(minX - region.maxX(), region.minX() - maxX),
                Math.max(minY - region.maxY(), region.minY() - maxY));
    }

    /** The travel of a region along a unit direction. The region must be grown to cover rounding. */
    static Reach along(Bounds moving, Vec direction) {
        return (minX, minY, maxX, maxY) -> {
            double lowX = minX - moving.maxX();
            double highX = maxX - moving.minX();
            double lowY = minY - moving.maxY();
            double highY = maxY - moving.minY();
            double enter = Math.max(0, Math.max(first(lowX, highX, direction.x()), first(lowY, highY, direction.y())));
            double exit = -Math.max(first(lowX, highX, -direction.x()), first(lowY, highY, -direction.y()));
            return enter <= exit ? enter : Double.NaN;
        };
    }

    /** The distance between boxes that are this far apart on each axis, negative where they overlap on it. */
    static double gap(double x, double y) {
        return x > 0 && y > 0 ? Vec.length(x, y) : Math.max(0, Math.max(x, y));
    }

    /** The first time at which {@code speed × time} is within a range. */
    private static double first(double low, double high, double speed) {
        if (speed == 0) {
            return low <= 0 && high >= 0 ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        }
        return (speed > 0 ? low : high) / speed;
    }
}
