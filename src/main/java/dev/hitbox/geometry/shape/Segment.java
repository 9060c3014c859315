package dev.hitbox.geometry.shape;

import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Transform;

/** The straight line between two ends, which may coincide. */
public record Segment(double x1, double y1, double x2, double y2) implements Shape {
    @Override
    public ShapeType type() {
        return ShapeType.SEGMENT;
    }

    @Override
    public Points vertices() {
        return Points.of(x1, y1, x2, y2);
    }

    @Override
    public Segment transformed(Transform by) {
        Points ends = by.apply(vertices());
        return new Segment(ends.x(0), ends.y(0), ends.x(1), ends.y(1));
    }
}
