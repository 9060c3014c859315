package dev.hitbox.query.separate;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Transform;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.narrowphase.PreparedShape;

/**
 * A shape or an obstacle, where the request put it.
 *
 * @param index its position in the request's list
 * @param size the scale for lengths that concern it: the diagonal of its bounds, plus the clearance
 */
record Item(int index, PreparedShape prepared, String layer, double size, int vertexCount) {
    Shape shape() {
        return prepared.shape();
    }

    Bounds bounds() {
        return prepared.bounds();
    }

    PreparedShape movedBy(Vec move) {
        return move.isZero()
                ? prepared
                : prepared.isCompound()
                        ? prepared.transformed(Transform.of(move.x(), move.y(), 0))
                        : PreparedShape.of(shape().translated(move));
    }
}
