package dev.hitbox.geometry.shape;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Transform;
import dev.hitbox.geometry.Vec;

/**
 * An axis-aligned box. It keeps its corners and its size, because neither gives the other back exactly and a caller
 * may have stated either.
 */
public record Aabb(@Override Bounds bounds, double width, double height) implements Shape {
    /** From a corner; a negative size extends the other way. */
    public static Aabb ofSize(double x, double y, double width, double height) {
        return new Aabb(Bounds.between(x, y, x + width, y + height), Math.abs(width), Math.abs(height));
    }

    public static Aabb of(Bounds bounds) {
        return new Aabb(bounds, bounds.width(), bounds.height());
    }

    @Override
    public ShapeType type() {
        return ShapeType.AABB;
    }

    @Override
    public Points vertices() {
        Bounds b = bounds;
        return isFilled()
                ? Points.of(b.minX(), b.minY(), b.maxX(), b.minY(), b.maxX(), b.maxY(), b.minX(), b.maxY())
                : Points.of(b.minX(), b.minY(), b.maxX(), b.maxY());
    }

    @Override
    public boolean isFilled() {
        return bounds.width() > 0 && bounds.height() > 0;
    }

    @Override
    public double area() {
        return bounds.width() * bounds.height();
    }

    @Override
    public Aabb translated(Vec by) {
        return ofSize(bounds.minX() + by.x(), bounds.minY() + by.y(), width, height);
    }

    @Override
    public Shape transformed(Transform by) {
        if (by.keepsAxes()) {
            return of(by.apply(vertices()).bounds());
        }
        Vec center = by.apply(bounds.center());
        return new Obb(center.x(), center.y(), width, height, by.angleDegrees());
    }
}
