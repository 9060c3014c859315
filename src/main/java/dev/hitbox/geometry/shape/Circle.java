package dev.hitbox.geometry.shape;

import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Transform;
import dev.hitbox.geometry.Vec;

/** A disc about (x, y), with radius ≥ 0. */
public record Circle(double x, double y, @Override double radius) implements Shape {
    @Override
    public ShapeType type() {
        return ShapeType.CIRCLE;
    }

    @Override
    public Points vertices() {
        return Points.of(x, y);
    }

    @Override
    public double area() {
        return Math.PI * radius * radius;
    }

    @Override
    public Circle transformed(Transform by) {
        Vec at = by.apply(anchor());
        return new Circle(at.x(), at.y(), radius);
    }
}
