package dev.hitbox.geometry.shape;

import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Transform;
import dev.hitbox.geometry.Vec;

/** Everything within a radius ≥ 0 of a segment. */
public record Capsule(
        double x1,
        double y1,
        double x2,
        double y2,
        @Override double radius) implements Shape {
    @Override
    public ShapeType type() {
        return ShapeType.CAPSULE;
    }

    @Override
    public Points vertices() {
        return Points.of(x1, y1, x2, y2);
    }

    @Override
    public double area() {
        return radius * (Math.PI * radius + 2 * Vec.length(x2 - x1, y2 - y1));
    }

    @Override
    public Capsule transformed(Transform by) {
        Points ends = by.apply(vertices());
        return new Capsule(ends.x(0), ends.y(0), ends.x(1), ends.y(1), radius);
    }
}
