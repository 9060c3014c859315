package dev.hitbox.bench;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Capsule;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Obb;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.scene.Scene;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Seeded circles, boxes, turned boxes, capsules and convex polygons, about a unit across, in a square of side 2√n. */
final class MixedShapes {
    private final Random random = new Random(2);
    private final double side;

    MixedShapes(int n) {
        side = 2 * Math.sqrt(n);
    }

    static Scene scene(List<Shape> shapes, Budget budget) {
        return Scene.of(shapes.stream().map(TaggedShape::of).toList(), budget);
    }

    List<Shape> shapes(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> shape(i % 5).translated(place()))
                .toList();
    }

    Vec place() {
        return new Vec(random.nextDouble(side), random.nextDouble(side));
    }

    Vec direction() {
        return Vec.atDegrees(random.nextDouble(360));
    }

    private Shape shape(int kind) {
        double size = random.nextDouble(0.5, 1.5);
        Vec end = direction().times(size);
        return switch (kind) {
            case 0 -> new Circle(0, 0, size / 2);
            case 1 -> Aabb.ofSize(0, 0, size, random.nextDouble(0.5, 1.5));
            case 2 -> new Obb(0, 0, size, random.nextDouble(0.5, 1.5), random.nextDouble(360));
            case 3 -> new Capsule(0, 0, end.x(), end.y(), 0.25);
            default -> regular(3 + random.nextInt(6), size / 2, random.nextDouble(360));
        };
    }

    private static Polygon regular(int corners, double radius, double degrees) {
        List<Vec> ring = IntStream.range(0, corners)
                .mapToObj(i -> Vec.atDegrees(degrees + 360.0 * i / corners).times(radius))
                .toList();
        return new Polygon(Points.of(ring), List.of());
    }
}
