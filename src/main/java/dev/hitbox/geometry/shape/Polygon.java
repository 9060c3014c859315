package dev.hitbox.geometry.shape;

import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Transform;
import java.util.List;

/** A region with area, convex or not, with its vertices as the caller gave them. */
public record Polygon(@Override Points vertices, @Override List<Points> holes) implements Shape {
    @Override
    public ShapeType type() {
        return ShapeType.POLYGON;
    }

    @Override
    public boolean isFilled() {
        return true;
    }

    @Override
    public double area() {
        double area = Math.abs(vertices.signedArea());
        for (Points hole : holes) {
            area -= Math.abs(hole.signedArea());
        }
        return area;
    }

    @Override
    public Polygon transformed(Transform by) {
        return new Polygon(by.apply(vertices), holes.stream().map(by::apply).toList());
    }
}
