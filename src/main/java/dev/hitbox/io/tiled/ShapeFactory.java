package dev.hitbox.io.tiled;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Coordinates;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Capsule;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Obb;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Polyline;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.validity.PolygonValidity;
import dev.hitbox.io.shape.InvalidOutlines;
import dev.hitbox.io.shape.InvalidOutlines.Policy;
import dev.hitbox.io.tiled.TiledShapes.GroupedWarnings;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Transforms an object's geometry to world coordinates, as the simplest shape type that represents it exactly. */
final class ShapeFactory {
    /** The chords then stay within 0.13% of the radius. */
    private static final int CIRCLE_SEGMENTS = 64;

    private static final List<Vec> UNIT_CIRCLE = IntStream.range(0, CIRCLE_SEGMENTS)
            .mapToObj(i -> Vec.atDegrees(360.0 * i / CIRCLE_SEGMENTS))
            .toList();

    private final @Nullable Policy invalid;
    private final Budget budget;
    private final GroupedWarnings warnings;

    ShapeFactory(@Nullable Policy invalid, Budget budget, GroupedWarnings warnings) {
        this.invalid = invalid;
        this.budget = budget;
        this.warnings = warnings;
    }

    /** Null, with a warning, for text or an outline without vertices. */
    @Nullable
    Shape create(Collider object) {
        budget.spend(32);
        Vec size = object.size();
        Affine transform = object.placement();
        if (object.isRound() && (size.x() == 0 || size.y() == 0)) {
            return pointOrPolyline(size.isZero() ? List.of(size) : List.of(Vec.ZERO, size), transform);
        }
        return switch (object.figure()) {
            case POINT -> pointOrPolyline(List.of(Vec.ZERO), transform);
            case RECTANGLE -> rectangle(object, transform);
            case ELLIPSE -> ellipse(object, transform);
            case CAPSULE -> capsule(object, transform);
            case POLYLINE -> object.points().isEmpty() ? skip(object) : pointOrPolyline(object.points(), transform);
            case POLYGON -> object.points().isEmpty() ? skip(object) : polygon(object, object.points(), transform);
            case TEXT -> skip(object);
        };
    }

    private @Nullable Shape skip(Collider object) {
        warnings.add("Text, and outlines without vertices, give no shape", object.name());
        return null;
    }

    /** Before it had points, Tiled marked a place with a rectangle of no size. */
    private Shape rectangle(Collider object, Affine transform) {
        Vec size = object.size();
        if (size.isZero()) {
            return pointOrPolyline(List.of(size), transform);
        }
        List<Vec> corners = List.of(Vec.ZERO, new Vec(size.x(), 0), size, new Vec(0, size.y()));
        Bounds bounds = transformChecked(corners, transform).bounds();
        if (transform.preservesAxes()) {
            Vec span = transform.linear().apply(size);
            return Aabb.ofSize(bounds.minX(), bounds.minY(), Math.abs(span.x()), Math.abs(span.y()));
        }
        if (!transform.preservesRightAngles()) {
            return polygon(object, corners, transform);
        }
        Vec center = transform.apply(size.times(0.5));
        double degrees = StrictMath.toDegrees(
                StrictMath.atan2(transform.xAxis().y(), transform.xAxis().x()));
        return new Obb(
                center.x(),
                center.y(),
                Math.abs(size.x()) * snap(transform.xAxis().length()),
                Math.abs(size.y()) * snap(transform.yAxis().length()),
                snap(degrees));
    }

    /** Removes the rounding error of sines and cosines, so that 30 degrees are not 29.999999999999996. */
    private static double snap(double value) {
        double rounded = Math.rint(value * 1e9) / 1e9;
        return Math.abs(rounded - value) <= 8 * Math.ulp(value) ? rounded : value;
    }

    private Shape ellipse(Collider object, Affine transform) {
        Vec half = object.size().times(0.5);
        Affine fromUnit = Affine.scaling(half).translated(half).then(transform);
        if (!fromUnit.isSimilarity()) {
            return approximate(object, UNIT_CIRCLE, fromUnit);
        }
        transformChecked(List.of(Vec.ZERO, object.size()), transform);
        Vec center = transform.apply(half);
        return new Circle(
                center.x(),
                center.y(),
                Math.abs(half.x()) * snap(transform.xAxis().length()));
    }

    private Shape capsule(Collider object, Affine transform) {
        Bounds box = Bounds.between(Vec.ZERO, object.size());
        if (box.width() == box.height()) {
            return ellipse(object, transform);
        }
        double radius = Math.min(box.width(), box.height()) / 2;
        Vec start = new Vec(box.minX() + radius, box.minY() + radius);
        Vec end = new Vec(box.maxX() - radius, box.maxY() - radius);
        if (!transform.isSimilarity()) {
            return approximate(object, capsuleOutline(start, end, radius, box.height() > box.width()), transform);
        }
        transformChecked(List.of(Vec.ZERO, object.size()), transform);
        Vec a = transform.apply(start);
        Vec b = transform.apply(end);
        return new Capsule(
                a.x(), a.y(), b.x(), b.y(), radius * snap(transform.xAxis().length()));
    }

    private static List<Vec> capsuleOutline(Vec start, Vec end, double radius, boolean upright) {
        List<Vec> half = UNIT_CIRCLE.subList(0, CIRCLE_SEGMENTS / 2 + 1).stream()
                .map(lower -> (upright ? lower : lower.right()).times(radius))
                .toList();
        return Stream.concat(half.stream().map(end::plus), half.stream().map(start::minus))
                .toList();
    }

    private Shape approximate(Collider object, List<Vec> outline, Affine transform) {
        warnings.add(
                "An ellipse that is no circle, or a stretched capsule, became a polygon just inside it", object.name());
        return polygon(object, outline, transform);
    }

    /** Tiled lets a polygon cross itself or be flat. By default the one is repaired, and the other is kept as a line. */
    private Shape polygon(Collider object, List<Vec> ring, Affine transform) {
        var polygon = new Polygon(transformChecked(ring, transform), List.of());
        try {
            return PolygonValidity.filledArea(polygon, budget);
        } catch (InvalidInputException e) {
            Policy policy = invalid == null ? Policy.REPAIR : invalid;
            Shape valid = new InvalidOutlines(policy).apply(polygon, 0, budget);
            if (invalid == null && valid.isEmpty()) {
                warnings.add("A polygon that has no area became a line", object.name());
                return pointOrPolyline(
                        Stream.concat(ring.stream(), Stream.of(ring.get(0))).toList(), transform);
            }
            warnings.add(
                    (policy == Policy.SKIP ? "Skipped" : "Repaired")
                            + " a polygon that crosses itself or has no area (option invalid)",
                    object.name());
            return valid;
        }
    }

    private Shape pointOrPolyline(List<Vec> points, Affine transform) {
        Points vertices = transformChecked(points, transform);
        return vertices.size() == 1 ? new Point(vertices.x(0), vertices.y(0)) : new Polyline(vertices);
    }

    /** The points in the world, checked against the limits that every route puts on a shape. */
    private Points transformChecked(List<Vec> points, Affine transform) {
        budget.requireVerticesFit(points.size());
        budget.spend(4L * points.size());
        Points vertices = Points.of(points.stream().map(transform::apply).toList());
        Bounds bounds = vertices.bounds();
        if (!Coordinates.inRange(bounds.magnitude()) || !Coordinates.inRange(bounds.diagonal())) {
            throw InvalidInputException.of("A shape here reaches beyond 1e15. Check its position, size and offsets.");
        }
        return vertices;
    }
}
