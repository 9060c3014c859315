package dev.hitbox.query.move;

import dev.hitbox.geometry.Transform;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.convex.Convex;

/** Operations on a mover that differ for a compound. */
final class Movers {
    private Movers() {}

    /** A compound keeps the union of its parts. */
    static PreparedShape translated(PreparedShape mover, Vec by) {
        return mover.isCompound()
                ? mover.transformed(Transform.of(by.x(), by.y(), 0))
                : PreparedShape.of(mover.shape().translated(by));
    }

    /** How far it reaches from the origin along a unit direction. A compound's hull would reach farther. */
    static double support(PreparedShape mover, Vec direction) {
        if (!mover.isCompound()) {
            return mover.hull().support(direction);
        }
        return mover.shape().placedParts().stream()
                .mapToDouble(part -> Convex.of(part).support(direction))
                .max()
                .orElseThrow();
    }
}
