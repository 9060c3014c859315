package dev.hitbox.narrowphase;

import dev.hitbox.geometry.shape.Shape;

/** Whether shapes that only touch count as colliding. */
public enum Touching {
    /** The textbook rules: a point on a box's edge is in, while boxes that abut and tangent circles are apart. */
    AUTO,
    INCLUDE,
    EXCLUDE;

    public boolean collides(Relation relation, Shape a, Shape b) {
        if (relation != Relation.TOUCHING) {
            return relation == Relation.OVERLAPPING;
        }
        return this == AUTO ? (a.isThin() || b.isThin()) && !a.isRound() && !b.isRound() : this == INCLUDE;
    }
}
