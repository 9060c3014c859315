package dev.hitbox.geometry;

/**
 * How near counts as touching: a fixed length plus a fraction of the largest coordinate involved.
 *
 * @param absolute in the caller's units
 * @param relative per unit of {@link Bounds#magnitude}
 */
public record Tolerance(double absolute, double relative) {
    /** Forgives rounding and nothing else: 45 to 90 units in the last place. */
    public static final Tolerance ROUNDING = new Tolerance(0, 1e-14);

    public static Tolerance of(double length) {
        return new Tolerance(length, 0);
    }

    public double at(double magnitude) {
        return absolute + relative * magnitude;
    }

    public double between(Bounds a, Bounds b) {
        return at(Math.max(a.magnitude(), b.magnitude()));
    }
}
