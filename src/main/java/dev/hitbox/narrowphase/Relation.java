package dev.hitbox.narrowphase;

/** How two shapes stand to each other. */
public enum Relation {
    SEPARATE,
    TOUCHING,
    OVERLAPPING;

    /** From a distance that is negative where one shape enters the other. */
    public static Relation of(double signedDistance, double tolerance) {
        if (signedDistance > tolerance) {
            return SEPARATE;
        }
        return signedDistance < -tolerance ? OVERLAPPING : TOUCHING;
    }
}
