package dev.hitbox.geometry;

/** The range of every number that describes a shape or a motion. */
public final class Coordinates {
    /** Large enough for any real world, and small enough that no product of a few overflows. */
    public static final double MAX_MAGNITUDE = 1e15;

    private Coordinates() {}

    /** False for NaN too. */
    public static boolean inRange(double value) {
        return Math.abs(value) <= MAX_MAGNITUDE;
    }
}
