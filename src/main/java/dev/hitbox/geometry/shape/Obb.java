package dev.hitbox.geometry.shape;

import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Transform;
import dev.hitbox.geometry.Vec;
import java.util.List;

/** A box turned about its centre, from +x toward +y, with sizes ≥ 0. */
public record Obb(double centerX, double centerY, double width, double height, double angleDegrees) implements Shape {
    @Override
    public ShapeType type() {
        return ShapeType.OBB;
    }

    @Override
    public Points vertices() {
        Vec axis = Vec.atDegrees(angleDegrees);
        Vec rising = axis.times(width / 2).plus(axis.left(), height / 2);
        Vec falling = axis.times(width / 2).plus(axis.right(), height / 2);
        Vec c = anchor();
        return Points.of(
                isFilled()
                        ? List.of(c.minus(rising), c.plus(falling), c.plus(rising), c.minus(falling))
                        : List.of(c.minus(rising), c.plus(rising)));
    }

    /** Spares the trigonometry of making the vertices. */
    @Override
    public int vertexCount() {
        return isFilled() ? 4 : 2;
    }

    @Override
    public boolean isFilled() {
        return width > 0 && height > 0;
    }

    @Override
    public double area() {
        return width * height;
    }

    @Override
    public Vec anchor() {
        return new Vec(centerX, centerY);
    }

    @Override
    public Obb transformed(Transform by) {
        Vec at = by.apply(anchor());
        return new Obb(at.x(), at.y(), width, height, angleDegrees + by.angleDegrees());
    }
}
