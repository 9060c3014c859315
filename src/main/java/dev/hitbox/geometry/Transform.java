package dev.hitbox.geometry;

import dev.hitbox.geometry.shape.Shape;

/**
 * A rigid transform: a turn about the origin, from +x toward +y, and then a move. Quarter turns are exact.
 *
 * @param axis where +x points once turned
 */
public record Transform(Vec translation, double angleDegrees, Vec axis) {
    public static Transform of(double x, double y, double angleDegrees) {
        return new Transform(new Vec(x, y), angleDegrees, Vec.atDegrees(angleDegrees));
    }

    public Vec apply(Vec point) {
        return point.rotated(axis.x(), axis.y()).plus(translation);
    }

    public Points apply(Points points) {
        return points.mapped(this::apply);
    }

    /**
     * The shape keeps its type, except that an axis-aligned box becomes a turned one unless the turn is by quarters.
     */
    public Shape apply(Shape shape) {
        return shape.transformed(this);
    }

    public boolean keepsAxes() {
        return axis.x() == 0 || axis.y() == 0;
    }
}
