package dev.hitbox.query.separate;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.scene.Groups;
import dev.hitbox.scene.LayerPairs;
import dev.hitbox.scene.Scene;
import org.jspecify.annotations.Nullable;

/**
 * A shape or an obstacle, where the request put it.
 *
 * @param index its position in the request's list
 * @param core of a {@link Kind#BOX}: the box that {@code radius} grows
 * @param size the scale for lengths that concern it: the diagonal of its bounds, plus the clearance
 */
record Item(
        int index,
        Kind kind,
        Bounds bounds,
        Bounds core,
        double radius,
        double size,
        int vertexCount,
        String layer,
        @Nullable String group,
        PreparedShape prepared) {
    /** Which narrow phase suits it. A convex shape of very many vertices is quicker by its outline. */
    enum Kind {
        /** An axis-aligned box grown by a radius, as circles and points are too. */
        BOX,
        CONVEX,
        OUTLINE
    }

    /** The placements, solver vectors, sets and index lists that a shape is in at one time. */
    private static final int WORKING_BYTES = 320;

    static Item of(Scene scene, int index, double clearance, Budget budget) {
        Shape shape = scene.shape(index);
        budget.reserve(WORKING_BYTES + (scene.keepsPrepared(index) ? 0 : PreparedShape.bytes(shape)));
        PreparedShape prepared = scene.prepared(index);
        boolean box = shape instanceof Aabb || shape instanceof Circle || shape instanceof Point;
        Kind kind = box ? Kind.BOX : prepared.prefersHull(4) ? Kind.CONVEX : Kind.OUTLINE;
        Bounds bounds = prepared.bounds();
        return new Item(
                index,
                kind,
                bounds,
                shape instanceof Circle circle ? Bounds.at(circle.anchor()) : bounds,
                shape instanceof Circle circle ? circle.radius() : 0,
                bounds.diagonal() + clearance,
                shape.vertexCount(),
                scene.layer(index),
                scene.group(index),
                prepared);
    }

    /** Whether the two must be kept apart. */
    boolean meets(Item other, LayerPairs rules) {
        return Groups.meet(group, other.group) && (rules.allowsAll() || rules.allows(layer, other.layer));
    }

    Shape shape() {
        return prepared.shape();
    }

    PreparedShape movedBy(Vec move) {
        return move.isZero() ? prepared : prepared.translated(move);
    }
}
