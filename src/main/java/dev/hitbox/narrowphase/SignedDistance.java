package dev.hitbox.narrowphase;

import dev.hitbox.geometry.Vec;

/**
 * The signed distance between two shapes, with the contact normal.
 *
 * @param distance negative where they overlap
 * @param normal the unit direction in which the second shape moves away from the first
 */
public record SignedDistance(double distance, Vec normal) {
    private static final double SAME_DIRECTION = 1e-12;

    /** The order in which tied directions are chosen: x before y, then + before −. */
    public static boolean precedes(Vec normal, Vec other) {
        double moreAlongX = Math.abs(normal.x()) - Math.abs(other.x());
        if (Math.abs(moreAlongX) > SAME_DIRECTION) {
            return moreAlongX > 0;
        }
        double dx = normal.x() - other.x();
        return Math.abs(dx) > 2 * SAME_DIRECTION ? dx > 0 : normal.y() - other.y() > SAME_DIRECTION;
    }

    /** Whether this is less than another or, if they are within {@code slack}, its direction {@link #precedes}. */
    public boolean beats(SignedDistance other, double slack) {
        double gain = other.distance - distance;
        return gain > slack || (gain >= -slack && precedes(normal, other.normal));
    }
}
