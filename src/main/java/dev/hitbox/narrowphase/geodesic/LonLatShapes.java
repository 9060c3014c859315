package dev.hitbox.narrowphase.geodesic;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Earth;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Capsule;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Obb;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Polyline;
import dev.hitbox.geometry.shape.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Checks, bounds and converts shapes whose vertices are in degrees and whose radii are in metres. */
public final class LonLatShapes {

    /** Files that were reprojected pass ±180° by a few units in the last place. */
    private static final double ROUNDING = 1e-9;

    private static final Bounds RANGE = new Bounds(-180, -90, 180, 90).grown(ROUNDING);

    private LonLatShapes() {}

    public static boolean isInRange(Bounds bounds) {
        return RANGE.contains(bounds);
    }

    /** Refuses points that are no longitude and latitude. */
    public static void checkRange(Bounds bounds) {
        if (!isInRange(bounds)) {
            boolean east = bounds.maxX() > RANGE.maxX() || bounds.minX() < RANGE.minX();
            double low = east ? bounds.minX() : bounds.minY();
            double high = east ? bounds.maxX() : bounds.maxY();
            throw InvalidInputException.of(
                    (east ? "The longitude " : "The latitude ") + (-low > high ? low : high) + " is beyond "
                            + (east ? "±180" : "±90") + " degrees. Under coordinates=lonlat, x is the longitude and y"
                            + " the latitude. For projected coordinates, use coordinates=planar.");
        }
    }

    /** Refuses a shape that has no meaning, or two, in longitude and latitude. */
    public static void check(Shape shape) {
        for (Shape part : shape.placedParts()) {
            Bounds core = part.vertices().bounds();
            checkRange(core);
            if (part instanceof Obb) {
                throw InvalidInputException.of(
                        "An obb has no meaning under coordinates=lonlat, where degrees are not square. Send its corners"
                                + " as a polygon.");
            }
            if (core.width() > 180 && hasLongEdge(part)) {
                throw InvalidInputException.of("An edge spans more than 180 degrees of longitude. If it crosses the"
                        + " antimeridian, cut the shape in two there; if it goes the long way round, add a vertex.");
            }
        }
    }

    /** Whether an edge may be meant to cross the antimeridian. One from −180° to 180° plainly goes all the way round. */
    public static boolean hasLongEdge(Shape part) {
        return Stream.concat(Stream.of(part.vertices()), part.holes().stream())
                .anyMatch(run -> IntStream.range(part.isFilled() ? 0 : 1, run.size())
                        .mapToDouble(i -> Math.abs(run.x(i) - run.x((i == 0 ? run.size() : i) - 1)))
                        .anyMatch(span -> span > 180 + ROUNDING && span < 360 - 2 * ROUNDING));
    }

    /** In degrees. Those of a round shape may reach past the antimeridian. */
    public static Bounds bounds(Shape shape) {
        return shape.placedParts().stream()
                .map(part -> Earth.grown(part.vertices().bounds(), part.radius()))
                .reduce(Bounds::union)
                .orElseGet(shape::bounds);
    }

    /** The shape with other vertices and the same radii. {@code map} is told whether they are a ring, and may add some. */
    public static Shape mapped(Shape shape, BiFunction<Points, Boolean, Points> map) {
        var parts = new ArrayList<Shape>();
        for (Shape part : shape.placedParts()) {
            Points core = map.apply(part.vertices(), part.isFilled());
            if (part.isFilled()) {
                parts.add(new Polygon(
                        core,
                        part.holes().stream().map(hole -> map.apply(hole, true)).toList()));
            } else if (core.size() == 1) {
                double radius = part.radius();
                parts.add(radius > 0 ? new Circle(core.x(0), core.y(0), radius) : new Point(core.x(0), core.y(0)));
            } else if (part.radius() == 0) {
                parts.add(new Polyline(core));
            } else {
                for (int i = 1; i < core.size(); i++) {
                    parts.add(new Capsule(core.x(i - 1), core.y(i - 1), core.x(i), core.y(i), part.radius()));
                }
            }
        }
        boolean disjoint = shape instanceof Compound compound && compound.isDisjoint();
        return parts.size() == 1 ? parts.get(0) : disjoint ? Compound.ofDisjoint(parts) : Compound.of(parts);
    }

    /** A part without its radius. */
    static Shape core(Shape part) {
        if (part instanceof Circle circle) {
            return new Point(circle.x(), circle.y());
        }
        return part instanceof Capsule ? new Polyline(part.vertices()) : part;
    }

    /** The shape wholly in degrees, with a polygon for each round part. The sides of a circle are a multiple of 8. */
    static Shape tessellated(Shape shape, int sides) {
        List<Shape> parts = shape.placedParts().stream()
                .map(part -> part.radius() > 0 ? buffer(part.vertices(), part.radius(), sides) : part)
                .toList();
        return parts.size() == 1 ? parts.get(0) : Compound.of(parts);
    }

    private static Shape buffer(Points core, double radius, int sides) {
        Vec from = core.get(0);
        Vec to = core.get(core.size() - 1);
        if (Earth.grown(core.bounds(), radius).width() >= 360) {
            throw InvalidInputException.of("A circle or capsule comes too near a pole for its area to be measured."
                    + " Ask /v1/pairs for fields=relation,distance, or send it as a polygon.");
        }
        // This puts the sides outside the circle as much as inside, which keeps its area.
        double circumradius = radius * Math.sqrt(2 * Math.PI / sides / StrictMath.sin(2 * Math.PI / sides));
        var ring = new ArrayList<Vec>();
        addSideAndCap(from, to, 1, circumradius, sides, ring);
        addSideAndCap(to, from, -1, circumradius, sides, ring);
        return new Polygon(Points.of(ring).withoutRepeats(true), List.of());
    }

    /** The right side of a capsule, and the half circle round its end. A circle heads east or west, by the sign. */
    private static void addSideAndCap(Vec from, Vec to, int sign, double radius, int sides, List<Vec> ring) {
        Vec way = to.minus(from);
        int steps = way.isZero() ? 0 : sides / 8;
        for (int i = 0; i < steps; i++) {
            Vec at = from.plus(way, (double) i / steps);
            ring.add(Earth.moved(at, heading(at, way).right(), radius));
        }
        Vec right = (way.isZero() ? Vec.X.times(sign) : heading(to, way)).right();
        for (int i = 0; i < sides / 2 + (way.isZero() ? 0 : 1); i++) {
            ring.add(Earth.moved(to, right.rotated(2 * Math.PI * i / sides), radius));
        }
    }

    private static Vec heading(Vec at, Vec degrees) {
        return Earth.inMetres(degrees, Earth.scale(at.y())).unit();
    }
}
