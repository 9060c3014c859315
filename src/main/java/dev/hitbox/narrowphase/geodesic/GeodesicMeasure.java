package dev.hitbox.narrowphase.geodesic;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.CoordinateSystem;
import dev.hitbox.geometry.Earth;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.narrowphase.ClosestPoints;
import dev.hitbox.narrowphase.Measure;
import dev.hitbox.narrowphase.NarrowPhase;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.Relation;
import dev.hitbox.narrowphase.Touching;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Measures shapes in longitude and latitude, in metres.
 *
 * <p>Whether two cores meet is decided in degrees. If they do not, their gap is the {@link GeodesicDistance} less their
 * radii. If they do, the way out is found on a plane with the scale of the place where they meet. For areas and
 * containment, round shapes become polygons.
 */
public record GeodesicMeasure(@Override Tolerance tolerance, Budget budget) implements Measure {
    /** The sides of the polygon that stands for a circle. They stray from it by 5e-5 of its radius. */
    private static final int SIDES = 256;

    /** For all the round parts of a shape together, where an overlap is thin. */
    private static final int MAX_SIDES = 32_768;

    /** In radians. Pushes at this angle to each other differ in length by 2e-4. */
    private static final double SAME_WAY = 0.02;

    /** A shape without a radius, and the radius round it. */
    private record Piece(PreparedShape core, double radius) {}

    /** The nearest points of two pieces' cores, and the gap between the pieces, which is negative if they overlap. */
    private record Gap(double width, Vec coreA, Vec coreB, double radiusA, double radiusB) {}

    /** The measure of either system. */
    public static Measure of(CoordinateSystem system, Tolerance tolerance, Budget budget) {
        return system == CoordinateSystem.LONLAT
                ? new GeodesicMeasure(tolerance, budget)
                : new NarrowPhase(tolerance, budget);
    }

    @Override
    public Relation relation(PreparedShape a, PreparedShape b) {
        if (tolerance.absolute() == 0 && !a.hasRadius() && !b.hasRadius()) {
            Relation inDegrees = degrees().relation(a, b);
            if (inDegrees != Relation.SEPARATE || !mayMeetAtSeam(a.bounds(), b.bounds())) {
                return inDegrees;
            }
        }
        Gap gap = gap(a, b, margin());
        if (gap != null) {
            return Relation.of(gap.width, margin());
        }
        // The cores meet. A radius, or a point's distance from the outline, tells how deeply
        // without scaling every vertex.
        if (simpleRadius(a) + simpleRadius(b) > margin()) {
            return Relation.OVERLAPPING;
        }
        if ((a.shape() instanceof Point || b.shape() instanceof Point) && !a.hasRadius() && !b.hasRadius()) {
            double reach = Math.max(margin(), Tolerance.ROUNDING.at(Earth.MAX_DISTANCE));
            return Relation.of(-new GeodesicDistance(a, b, reach, budget).distance(), reach);
        }
        var plane = new LocalPlane(a, b);
        Relation relation = plane.narrowPhase().relation(plane.first(), plane.second());
        return relation == Relation.SEPARATE ? Relation.TOUCHING : relation;
    }

    @Override
    public Relation relation(double x, double y, PreparedShape shape) {
        boolean planar = tolerance.absolute() == 0
                && !shape.hasRadius()
                && !mayMeetAtSeam(new Bounds(x, y, x, y), shape.bounds());
        return planar ? degrees().relation(x, y, shape) : Measure.super.relation(x, y, shape);
    }

    /** A compound counts 0, since the part that meets may have no radius. */
    private static double simpleRadius(PreparedShape shape) {
        return shape.isCompound() ? 0 : shape.shape().radius();
    }

    /** Whether points that differ in degrees may be the same: on the antimeridian, or at a pole. */
    private static boolean mayMeetAtSeam(Bounds a, Bounds b) {
        Bounds both = a.union(b);
        return both.width() >= 360 || Math.max(-both.minY(), both.maxY()) >= 90;
    }

    @Override
    public boolean collides(PreparedShape a, PreparedShape b, Touching touching) {
        return touching.collides(relation(a, b), a.shape(), b.shape());
    }

    @Override
    public double distance(PreparedShape a, PreparedShape b, double limit) {
        Gap gap = gap(a, b, Math.max(limit, margin()));
        return gap != null && gap.width > margin() ? gap.width : 0;
    }

    /** The distance between two points, which is 0 if only rounding parts them. */
    public static double between(Vec a, Vec b) {
        double distance = Earth.distance(a, b);
        return distance > Tolerance.ROUNDING.at(Earth.MAX_DISTANCE) ? distance : 0;
    }

    @Override
    public ClosestPoints closestPoints(PreparedShape a, PreparedShape b) {
        Gap gap = gap(a, b, Double.POSITIVE_INFINITY);
        if (gap == null) {
            return new LocalPlane(a, b).closestPoints();
        }
        Vec normal = Earth.direction(gap.coreA, gap.coreB);
        Vec back = gap.radiusB > 0 ? Earth.direction(gap.coreB, gap.coreA) : normal;
        var nearest = new ClosestPoints(
                gap.width, normal, onRim(gap.coreA, normal, gap.radiusA), onRim(gap.coreB, back, gap.radiusB));
        if (gap.width >= -margin() || (isConvex(a) && isConvex(b))) {
            return nearest;
        }
        // Out of a concave shape, the way along the nearest points may be blocked.
        // Where the plane takes that way too, the geodesic gives it better.
        ClosestPoints push = new LocalPlane(a, b).closestPoints();
        double radii = gap.radiusA + gap.radiusB;
        double distortion = GeodesicDistance.distortion(Earth.grown(Bounds.at(gap.coreA), radii));
        boolean agree = push.normal().minus(normal).length() <= SAME_WAY + distortion
                && Math.abs(push.distance() - gap.width) <= distortion * radii;
        return agree ? nearest : push;
    }

    private static boolean isConvex(PreparedShape shape) {
        return !shape.isCompound() && (shape.hasRadius() || shape.isNearlyConvex());
    }

    private static Vec onRim(Vec core, Vec direction, double radius) {
        return radius == 0 ? core : Earth.wrapped(Earth.moved(core, direction, radius));
    }

    /** The narrowest gap if it is at most {@code limit}, else some wider one; null if two cores meet. */
    private @Nullable Gap gap(PreparedShape a, PreparedShape b, double limit) {
        var least = new Gap(Double.POSITIVE_INFINITY, Vec.ZERO, Vec.ZERO, 0, 0);
        List<Piece> others = pieces(b);
        for (Piece first : pieces(a)) {
            for (Piece second : others) {
                budget.spend(32);
                if (first.core.bounds().grown(1e-9).intersects(second.core.bounds())
                        && degrees().collides(first.core, second.core, Touching.INCLUDE)) {
                    return null;
                }
                double radii = first.radius + second.radius;
                double within = Math.max(0, Math.min(limit, least.width) + radii);
                var cores = new GeodesicDistance(first.core, second.core, within, budget);
                if (cores.distance() <= within && cores.distance() - radii < least.width) {
                    least = new Gap(
                            cores.distance() - radii, cores.pointA(), cores.pointB(), first.radius, second.radius);
                }
            }
        }
        return least;
    }

    private List<Piece> pieces(PreparedShape shape) {
        if (!shape.hasRadius()) {
            return List.of(new Piece(shape, 0));
        }
        budget.spend(32L * shape.shape().vertexCount());
        return shape.shape().placedParts().stream()
                .map(part -> new Piece(PreparedShape.of(LonLatShapes.core(part)), part.radius()))
                .toList();
    }

    @Override
    public double area(PreparedShape shape) {
        return new GeodesicArea(budget).of(polygonal(shape, budget));
    }

    @Override
    public double intersectionArea(PreparedShape a, PreparedShape b, Relation relation) {
        if (relation == Relation.SEPARATE || !a.shape().hasArea() || !b.shape().hasArea()) {
            return 0;
        }
        int sides = sidesFor(a, b);
        PreparedShape second = polygonal(b, sides, budget);
        return copiesOver(polygonal(a, sides, budget), second)
                .mapToDouble(first -> new GeodesicArea(budget).shared(first, second))
                .sum();
    }

    @Override
    public Shape intersection(PreparedShape a, PreparedShape b) {
        int sides = sidesFor(a, b);
        PreparedShape second = polygonal(b, sides, budget);
        var parts = new ArrayList<Shape>();
        copiesOver(polygonal(a, sides, budget), second)
                .filter(first -> degrees().relation(first, second) == Relation.OVERLAPPING)
                .forEach(first ->
                        parts.addAll(degrees().intersection(first, second).placedParts()));
        return parts.size() == 1 ? parts.get(0) : Compound.ofDisjoint(parts);
    }

    @Override
    public boolean contains(PreparedShape outer, PreparedShape inner) {
        if (inner.shape() instanceof Point) {
            return relation(outer, inner) != Relation.SEPARATE;
        }
        if (inner.shape().hasArea() && !outer.shape().hasArea()) {
            return false;
        }
        if (tolerance.absolute() > 0) {
            var plane = new LocalPlane(outer, inner);
            return plane.narrowPhase().contains(plane.first(), plane.second());
        }
        PreparedShape container = polygonal(outer, budget);
        PreparedShape content = polygonal(inner, budget);
        List<PreparedShape> copies = copiesOver(content, container).toList();
        if (copies.stream().anyMatch(copy -> degrees().contains(container, copy))) {
            return true;
        }
        // What reaches across the antimeridian may lie in two parts that meet there.
        return copies.size() > 1
                && content.shape().hasArea()
                && copies.stream()
                                .mapToDouble(copy -> degrees().intersectionArea(container, copy))
                                .sum()
                        >= (1 - 1e-7) * content.area(budget);
    }

    @Override
    public Vec boundsOverlap(PreparedShape a, PreparedShape b) {
        var plane = new LocalPlane(a, b);
        return plane.bounds(a, 0).overlap(plane.bounds(b, plane.shift));
    }

    /** A shape and its copies a turn to the east and west, where their bounds meet another's. */
    private static Stream<PreparedShape> copiesOver(PreparedShape shape, PreparedShape other) {
        return Stream.of(Vec.ZERO, new Vec(-360, 0), new Vec(360, 0))
                .filter(turn -> shape.bounds().translated(turn).intersects(other.bounds()))
                .map(turn -> turn.isZero() ? shape : shape.translated(turn));
    }

    /** The shape wholly in degrees, with a polygon for each round part. */
    public static PreparedShape polygonal(PreparedShape shape, Budget budget) {
        return polygonal(shape, SIDES, budget);
    }

    private static PreparedShape polygonal(PreparedShape shape, int sides, Budget budget) {
        if (!shape.hasRadius()) {
            return shape;
        }
        budget.spend(32L * sides * shape.shape().placedParts().size());
        return PreparedShape.of(LonLatShapes.tessellated(shape.shape(), sides));
    }

    /** So many sides to a circle that about twenty lie in the overlap, however thin that is. */
    private int sidesFor(PreparedShape a, PreparedShape b) {
        Gap gap = a.hasRadius() || b.hasRadius() ? gap(a, b, 0) : null;
        if (gap == null || gap.width >= 0) {
            return SIDES;
        }
        int parts = Math.max(
                a.hasRadius() ? a.shape().placedParts().size() : 1,
                b.hasRadius() ? b.shape().placedParts().size() : 1);
        int wanted = (int) (64 * Math.sqrt(Math.max(gap.radiusA, gap.radiusB) / -gap.width));
        return Math.max(SIDES, Math.min(wanted, MAX_SIDES / parts) / 8 * 8);
    }

    private NarrowPhase degrees() {
        return new NarrowPhase(Tolerance.ROUNDING, budget);
    }

    /** The tolerance in metres. Rounding goes by the largest longitude. */
    private double margin() {
        return tolerance.at(Earth.MAX_DISTANCE);
    }

    /** Two shapes in metres, at the scale of the place where their bounds meet. It is affine, so edges stay straight. */
    private final class LocalPlane {
        private final PreparedShape a;
        private final PreparedShape b;

        /** The whole turns that bring b beside a. */
        private final double shift;

        private final Vec origin;
        private final Vec scale;

        LocalPlane(PreparedShape a, PreparedShape b) {
            this.a = a;
            this.b = b;
            Bounds first = a.hasRadius() ? LonLatShapes.bounds(a.shape()) : a.bounds();
            Bounds second = b.hasRadius() ? LonLatShapes.bounds(b.shape()) : b.bounds();
            double turns = Math.rint((first.center().x() - second.center().x()) / 360);
            shift = first.intersects(second) ? 0 : 360 * turns;
            origin = first.intersection(second.translated(new Vec(shift, 0))).center();
            scale = Earth.scale(origin.y());
        }

        NarrowPhase narrowPhase() {
            return new NarrowPhase(Tolerance.of(margin()), budget);
        }

        PreparedShape first() {
            return scaled(a, 0);
        }

        PreparedShape second() {
            return scaled(b, shift);
        }

        /** The depth is the geodesic between the ends of the minimum translation vector. */
        ClosestPoints closestPoints() {
            ClosestPoints found = narrowPhase().closestPoints(first(), second());
            Vec pointA = inDegrees(found.pointA());
            Vec pointB = inDegrees(found.pointB());
            return new ClosestPoints(
                    Math.copySign(Earth.distance(pointA, pointB), found.distance()), found.normal(), pointA, pointB);
        }

        Bounds bounds(PreparedShape shape, double east) {
            Bounds box = shape.bounds();
            Vec low = inMetres(new Vec(box.minX(), box.minY()), east);
            Vec high = inMetres(new Vec(box.maxX(), box.maxY()), east);
            return shape.hasRadius() ? scaled(shape, east).bounds() : Bounds.between(low, high);
        }

        private PreparedShape scaled(PreparedShape shape, double east) {
            budget.spend(32L * shape.shape().vertexCount());
            return PreparedShape.of(
                    LonLatShapes.mapped(shape.shape(), (run, ring) -> run.mapped(at -> inMetres(at, east))));
        }

        private Vec inMetres(Vec point, double east) {
            return Earth.inMetres(point.minus(origin).plus(Vec.X, east), scale);
        }

        private Vec inDegrees(Vec point) {
            Vec place = origin.plus(Earth.inDegrees(point, scale));
            return new Vec(Earth.wrapped(place.x()), Math.max(-90, Math.min(90, place.y())));
        }
    }
}
