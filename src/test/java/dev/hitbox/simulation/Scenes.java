package dev.hitbox.simulation;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Capsule;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Obb;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Polyline;
import dev.hitbox.geometry.shape.Segment;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.ShapeType;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.narrowphase.NarrowPhase;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.request.Solver;
import dev.hitbox.simulation.result.SimulationResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Seeded scenes, and measures of their results. */
final class Scenes {
    static final Vec GRAVITY = new Vec(0, -9.8);
    static final double FRAME = 1.0 / 60;
    static final List<ShapeType> BODY_TYPES =
            List.of(ShapeType.CIRCLE, ShapeType.AABB, ShapeType.OBB, ShapeType.CAPSULE, ShapeType.POLYGON);

    private Scenes() {}

    static RequestBuilder continuous(Body... bodies) {
        return new RequestBuilder().solver(Solver.CONTINUOUS).bodies(List.of(bodies));
    }

    static SimulationResult run(RequestBuilder request) {
        return new Simulation(request.build(), Budget.standard(), new Warnings()).run();
    }

    static List<String> warningsOf(RequestBuilder request) {
        var warnings = new Warnings();
        new Simulation(request.build(), Budget.standard(), warnings).run();
        return warnings.list();
    }

    static Body body(Shape shape, double vx, double vy) {
        return body(shape, vx, vy, 1);
    }

    static Body body(Shape shape, double vx, double vy, double mass) {
        return new Body(TaggedShape.of(shape), new Vec(vx, vy), mass, false);
    }

    static List<TaggedShape> shapes(Shape... shapes) {
        return Stream.of(shapes).map(TaggedShape::of).toList();
    }

    /** A shape that fits in the circle of that radius about (x, y). */
    static Shape shape(ShapeType type, double x, double y, double r) {
        return switch (type) {
            case AABB -> Aabb.ofSize(x - 0.7 * r, y - 0.6 * r, 1.4 * r, 1.2 * r);
            case OBB -> new Obb(x, y, 1.5 * r, r, 30 + 7 * x);
            case CAPSULE -> new Capsule(x - 0.4 * r, y - 0.2 * r, x + 0.4 * r, y + 0.2 * r, r / 2);
            case POLYGON ->
                polygon(x, y - r, x + 0.8 * r, y + 0.3 * r, x + 0.1 * r, y + 0.9 * r, x - 0.7 * r, y + 0.4 * r);
            default -> new Circle(x, y, r);
        };
    }

    static Polygon polygon(double... xy) {
        return new Polygon(Points.of(xy), List.of());
    }

    /** Bodies that do not overlap, in rows of cells 3 wide from the origin. */
    static List<Body> lattice(int count, int columns, List<ShapeType> types, double speed, long seed) {
        var random = new Random(seed);
        var bodies = new ArrayList<Body>();
        for (int i = 0; i < count; i++) {
            double x = 3 * (i % columns) + 1.1 + 0.8 * random.nextDouble();
            double y = 3 * Math.floorDiv(i, columns) + 1.5;
            Shape shape = shape(types.get(i % types.size()), x, y, 0.6 + 0.4 * random.nextDouble());
            bodies.add(
                    body(shape, speed * random.nextGaussian(), speed * random.nextGaussian(), 1 + random.nextInt(4)));
        }
        return bodies;
    }

    /** Bodies anywhere in a square from the origin, overlapping or not. */
    static List<Body> scattered(int count, double side, List<ShapeType> types, long seed) {
        var random = new Random(seed);
        var bodies = new ArrayList<Body>();
        for (int i = 0; i < count; i++) {
            Shape shape = shape(
                    types.get(i % types.size()),
                    side * random.nextDouble(),
                    side * random.nextDouble(),
                    0.5 + random.nextDouble());
            bodies.add(body(shape, 2 * random.nextGaussian(), 2 * random.nextGaussian(), 1 + random.nextInt(4)));
        }
        return bodies;
    }

    /** One obstacle of every type, in a square of side 20 from the origin. */
    static List<TaggedShape> clutter() {
        return shapes(
                new Point(3, 3),
                new Circle(16, 4, 1.5),
                Aabb.ofSize(8, 2, 3, 1),
                new Obb(4, 15, 3, 1, 40),
                new Segment(12, 17, 17, 14),
                new Capsule(2, 8, 4, 10, 0.5),
                new Polyline(Points.of(15, 8, 17, 9, 15, 11)),
                polygon(7, 8, 13, 8, 13, 13, 12, 13, 12, 9, 8, 9, 8, 13, 7, 13));
    }

    /** Tiles whose tops are at y = 0, from x = 0. */
    static List<TaggedShape> tiles(int count, double side) {
        return IntStream.range(0, count)
                .mapToObj(i -> TaggedShape.of(Aabb.ofSize(i * side, -side, side, side)))
                .toList();
    }

    static Bounds boundsOf(Body body) {
        return body.shape().shape().bounds();
    }

    static double energy(List<Body> bodies) {
        return bodies.stream()
                .mapToDouble(b -> b.mass() * b.velocity().dot(b.velocity()) / 2)
                .sum();
    }

    static double deepestOverlap(List<Body> bodies) {
        double deepest = 0;
        for (int i = 0; i < bodies.size(); i++) {
            for (int j = 0; j < i; j++) {
                deepest = Math.max(
                        deepest, depth(bodies.get(i).shape(), bodies.get(j).shape()));
            }
        }
        return deepest;
    }

    static double deepestOverlap(List<Body> bodies, List<TaggedShape> obstacles) {
        return bodies.stream()
                .flatMapToDouble(body -> obstacles.stream().mapToDouble(obstacle -> depth(obstacle, body.shape())))
                .max()
                .orElse(0);
    }

    private static double depth(TaggedShape a, TaggedShape b) {
        if (!a.shape().bounds().intersects(b.shape().bounds())) {
            return 0;
        }
        var narrowPhase = new NarrowPhase(Tolerance.ROUNDING, Budget.standard());
        return Math.max(
                0,
                -narrowPhase
                        .closestPoints(PreparedShape.of(a.shape()), PreparedShape.of(b.shape()))
                        .distance());
    }
}
