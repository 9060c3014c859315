package dev.hitbox.geometry;

import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Capsule;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Obb;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Polyline;
import dev.hitbox.geometry.shape.Segment;
import dev.hitbox.geometry.shape.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Seeded shapes of every type, about ten units across. On the lattice they touch exactly, and often. */
public final class RandomShapes {
    private final Random random;
    private final boolean lattice;

    public RandomShapes(long seed, boolean lattice) {
        this.random = new Random(seed);
        this.lattice = lattice;
    }

    public Shape any() {
        return switch (random.nextInt(12)) {
            case 0 -> new Point(coordinate(), coordinate());
            case 1 -> new Segment(coordinate(), coordinate(), coordinate(), coordinate());
            case 2, 3 -> new Polyline(points(2 + random.nextInt(4)));
            case 4 -> Aabb.ofSize(coordinate(), coordinate(), coordinate(), coordinate());
            case 5, 6, 7 -> convexWithArea();
            default -> polygon();
        };
    }

    /** Parts that overlap, abut and lie apart. On the lattice it turns by quarters. */
    public Compound compound() {
        var parts = new ArrayList<Shape>();
        boolean tiled = random.nextInt(3) == 0;
        for (int count = 1 + random.nextInt(tiled ? 8 : 4); parts.size() < count; ) {
            parts.add(tiled ? Aabb.ofSize(2 * random.nextInt(3) - 3, 2 * random.nextInt(3) - 3, 2, 2) : any());
        }
        Vec at = offset(4);
        return new Compound(parts, at.x(), at.y(), angle());
    }

    public Shape convexWithArea() {
        return switch (random.nextInt(5)) {
            case 0 -> new Circle(coordinate(), coordinate(), size());
            case 1 -> new Capsule(coordinate(), coordinate(), coordinate(), coordinate(), size());
            case 2 -> Aabb.ofSize(coordinate(), coordinate(), size(), size());
            case 3 -> new Obb(coordinate(), coordinate(), 2 * size(), 2 * size(), angle());
            default -> simpleRing(3);
        };
    }

    /** Mostly concave, and one time in four with a hole. */
    public Polygon polygon() {
        if (random.nextInt(4) > 0) {
            return simpleRing(4 + random.nextInt(4));
        }
        while (true) {
            var holed = new Polygon(star(8, 4, 6).vertices(), List.of(points(3 + random.nextInt(2))));
            if (Jts.core(holed).isValid()) {
                return holed;
            }
        }
    }

    /** Vertices at even angles round the origin, each at its own distance. */
    public Polygon star(int vertices, double nearest, double farthest) {
        var ring = new ArrayList<Vec>();
        for (int i = 0; i < vertices; i++) {
            Vec vertex = Vec.atDegrees(360.0 * i / vertices).times(random.nextDouble(nearest, farthest));
            ring.add(new Vec(snap(vertex.x()), snap(vertex.y())));
        }
        return new Polygon(Points.of(ring), List.of());
    }

    /** Within a square of this side about the origin. */
    public Vec offset(double side) {
        return new Vec(snap(side * (random.nextDouble() - 0.5)), snap(side * (random.nextDouble() - 0.5)));
    }

    public List<Shape> scene(int count, double side) {
        var shapes = new ArrayList<Shape>();
        for (int i = 0; i < count; i++) {
            shapes.add(any().translated(offset(side)));
        }
        return shapes;
    }

    /** The shape with every length multiplied. */
    public static Shape scaled(Shape shape, double by) {
        Points v = scaled(shape.vertices(), by);
        return switch (shape.type()) {
            case POINT -> new Point(v.x(0), v.y(0));
            case CIRCLE -> new Circle(v.x(0), v.y(0), shape.radius() * by);
            case AABB -> Aabb.of(v.bounds());
            case SEGMENT -> new Segment(v.x(0), v.y(0), v.x(1), v.y(1));
            case CAPSULE -> new Capsule(v.x(0), v.y(0), v.x(1), v.y(1), shape.radius() * by);
            case POLYLINE -> new Polyline(v);
            case COMPOUND ->
                Compound.of(((Compound) shape)
                        .placedParts().stream().map(part -> scaled(part, by)).toList());
            case OBB, POLYGON ->
                new Polygon(
                        v, shape.holes().stream().map(hole -> scaled(hole, by)).toList());
        };
    }

    private static Points scaled(Points points, double by) {
        return Points.of(points.toList().stream().map(point -> point.times(by)).toList());
    }

    private Polygon simpleRing(int vertices) {
        while (true) {
            var polygon = new Polygon(points(vertices), List.of());
            if (Jts.core(polygon).isValid()) {
                return polygon;
            }
        }
    }

    private Points points(int count) {
        return Points.of(random.doubles(2L * count, -4.5, 4.5).map(this::snap).toArray());
    }

    private double coordinate() {
        return snap(random.nextDouble(-4.5, 4.5));
    }

    private double size() {
        return snap(random.nextDouble(0.6, 3.4));
    }

    private double angle() {
        return lattice ? 90 * (random.nextInt(9) - 4) : random.nextDouble(-360, 360);
    }

    private double snap(double value) {
        return lattice ? Math.rint(value) : value;
    }
}
