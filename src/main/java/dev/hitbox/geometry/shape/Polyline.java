package dev.hitbox.geometry.shape;

import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Transform;

/** An open chain, which may cross itself. */
public record Polyline(@Override Points vertices) implements Shape {
    @Override
    public ShapeType type() {
        return ShapeType.POLYLINE;
    }

    @Override
    public Polyline transformed(Transform by) {
        return new Polyline(by.apply(vertices));
    }
}
