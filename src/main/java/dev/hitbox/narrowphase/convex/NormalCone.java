package dev.hitbox.narrowphase.convex;

import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.SignedDistance;

/** A normal cone: the unit normals from {@code first} counter-clockwise to {@code last}, less than half a turn. */
public record NormalCone(Vec first, Vec last) {
    /** Normals of edges that are parallel but for rounding differ by less than this. */
    private static final double PARALLEL = 1e-12;

    static NormalCone of(Vec normal) {
        return new NormalCone(normal, normal);
    }

    NormalCone including(Vec normal) {
        return new NormalCone(normal.cross(first) > 0 ? normal : first, last.cross(normal) > 0 ? normal : last);
    }

    /** The normals that both share, or this cone if they share none. */
    public NormalCone narrowedBy(NormalCone other) {
        if (!contains(other.first) && !other.contains(first)) {
            return this;
        }
        return new NormalCone(
                first.cross(other.first) > PARALLEL ? other.first : first,
                other.last.cross(last) > PARALLEL ? other.last : last);
    }

    /** The normal that takes least from a motion in that direction. */
    public Vec leastBlocking(Vec direction) {
        double lead = first.dot(direction) - last.dot(direction);
        return lead > PARALLEL || (lead >= -PARALLEL && !SignedDistance.precedes(last, first)) ? first : last;
    }

    public boolean contains(Vec normal) {
        return first.cross(normal) >= -PARALLEL && normal.cross(last) >= -PARALLEL && normal.dot(first.plus(last)) > 0;
    }
}
