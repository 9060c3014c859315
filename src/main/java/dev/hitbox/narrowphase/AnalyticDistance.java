package dev.hitbox.narrowphase;

import dev.hitbox.geometry.Vec;

/** Closed-form signed distances of the two commonest pairs. Each equals that of the Minkowski difference. */
public final class AnalyticDistance {
    private AnalyticDistance() {}

    /** For two boxes, from {@link dev.hitbox.geometry.Bounds#overlap} on each axis. */
    public static double boxes(double overlapX, double overlapY) {
        if (overlapX < 0 && overlapY < 0) {
            return Vec.length(overlapX, overlapY);
        }
        return overlapX < overlapY ? -overlapX : -overlapY;
    }

    /** For two circles, from the vector between their centres and the sum of their radii. */
    public static double circles(double dx, double dy, double radii) {
        return Vec.length(dx, dy) - radii;
    }
}
