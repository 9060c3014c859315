package dev.hitbox.geometry.shape;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Transform;
import dev.hitbox.geometry.Vec;

/** A single position. */
public record Point(double x, double y) implements Shape {
    @Override
    public ShapeType type() {
        return ShapeType.POINT;
    }

    @Override
    public Points vertices() {
        return Points.of(x, y);
    }

    @Override
    public Bounds bounds() {
        return new Bounds(x, y, x, y);
    }

    @Override
    public Point transformed(Transform by) {
        Vec at = by.apply(anchor());
        return new Point(at.x(), at.y());
    }
}
