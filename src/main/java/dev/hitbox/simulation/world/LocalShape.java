package dev.hitbox.simulation.world;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Obb;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.narrowphase.PreparedShape;

/**
 * A body's shape in local coordinates, with its anchor at the origin.
 *
 * @param center the centroid
 * @param size the scale of the body's tolerances: half the least width or, for a polygon, between that and a third of
 *     it
 */
record LocalShape(PreparedShape prepared, Vec center, double size) {
    static LocalShape of(Shape placed, Budget budget) {
        budget.spend(64L * placed.vertexCount());
        Shape shape = atOrigin(placed);
        Points ring = shape.vertices();
        double size = switch (shape.type()) {
            case POLYGON -> shape.area() / ring.perimeter();
            case AABB -> Math.min(((Aabb) shape).width(), ((Aabb) shape).height()) / 2;
            case OBB -> Math.min(((Obb) shape).width(), ((Obb) shape).height()) / 2;
            case CIRCLE, CAPSULE -> shape.radius();
            case POINT, SEGMENT, POLYLINE, COMPOUND ->
                throw new IllegalArgumentException("Not a convex body with area.");
        };
        return new LocalShape(
                PreparedShape.of(shape),
                shape instanceof Polygon ? centroid(ring) : shape.bounds().center(),
                size);
    }

    /** Adding 0 turns −0 into 0, which is how an answer states it. */
    private static Shape atOrigin(Shape shape) {
        if (shape instanceof Obb box) {
            return new Obb(0, 0, box.width(), box.height(), box.angleDegrees() + 0.0);
        }
        return shape.translated(Vec.ZERO.minus(shape.anchor()));
    }

    /** The ring starts at the origin. */
    private static Vec centroid(Points ring) {
        Vec moment = Vec.ZERO;
        for (int i = 2; i < ring.size(); i++) {
            moment = moment.plus(
                    ring.get(i - 1).plus(ring.get(i)), ring.get(i - 1).cross(ring.get(i)));
        }
        return ring.signedArea() == 0 ? Vec.ZERO : moment.times(1 / (6 * ring.signedArea()));
    }
}
