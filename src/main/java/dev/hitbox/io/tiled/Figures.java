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
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives a figure, once it is moved, turned and stretched into the world, the simplest type that is exact. */
final class Figures {
    /** The chords then stay within 0.13% of the radius. */
    private static final int SIDES = 64;

    private static final List<Vec> UNIT_CIRCLE = IntStream.range(0, SIDES)
            .mapToObj(i -> Vec.atDegrees(360.0 * i / SIDES))
            .toList();

    private final Budget budget;
    private final Notes notes;

    Figures(Budget budget, Notes notes) {
        this.budget = budget;
        this.notes = notes;
    }

    /** Null, with a note, for a figure that outlines nothing. */
    @Nullable
    Shape place(Figure figure, Affine at) {
        budget.spend(32);
        Vec size = figure.size();
        return switch (figure.kind()) {
            case POINT -> chain(List.of(Vec.ZERO), at);
            case RECTANGLE -> rectangle(figure, at);
            case ELLIPSE, CAPSULE ->
                size.x() == 0 || size.y() == 0
                        ? chain(size.isZero() ? List.of(size) : List.of(Vec.ZERO, size), at)
                        : figure.kind() == Figure.Kind.ELLIPSE ? ellipse(figure, at) : capsule(figure, at);
            case POLYLINE -> figure.points().isEmpty() ? nothing(figure) : chain(figure.points(), at);
            case POLYGON -> figure.points().isEmpty() ? nothing(figure) : polygon(figure, figure.points(), at);
            case TEXT -> nothing(figure);
        };
    }

    private @Nullable Shape nothing(Figure figure) {
        notes.add("Text, and outlines without vertices, give no shape", figure.name());
        return null;
    }

    /** Before it had points, Tiled marked a place with a rectangle of no size. */
    private Shape rectangle(Figure figure, Affine at) {
        Vec size = figure.size();
        if (size.isZero()) {
            return chain(List.of(size), at);
        }
        List<Vec> corners = List.of(Vec.ZERO, new Vec(size.x(), 0), size, new Vec(0, size.y()));
        Bounds bounds = placed(corners, at).bounds();
        Vec across = at.xAxis().times(size.x());
        Vec down = at.yAxis().times(size.y());
        if (at.keepsAxes()) {
            Vec span = across.plus(down);
            return Aabb.ofSize(bounds.minX(), bounds.minY(), Math.abs(span.x()), Math.abs(span.y()));
        }
        if (!at.keepsRightAngles()) {
            return polygon(figure, corners, at);
        }
        Vec center = at.apply(size.times(0.5));
        double degrees =
                StrictMath.toDegrees(StrictMath.atan2(at.xAxis().y(), at.xAxis().x()));
        return new Obb(
                center.x(),
                center.y(),
                Math.abs(size.x()) * tidy(at.xAxis().length()),
                Math.abs(size.y()) * tidy(at.yAxis().length()),
                tidy(degrees));
    }

    /** Takes off what sines and cosines add, so that 30 degrees are not 29.999999999999996. */
    private static double tidy(double value) {
        double rounded = Math.rint(value * 1e9) / 1e9;
        return Math.abs(rounded - value) <= 8 * Math.ulp(value) ? rounded : value;
    }

    private Shape ellipse(Figure figure, Affine at) {
        Vec half = figure.size().times(0.5);
        Affine fromUnit =
                Affine.scaling(half.x(), half.y()).moved(half.x(), half.y()).then(at);
        if (!fromUnit.keepsCircles()) {
            return approximate(figure, UNIT_CIRCLE, fromUnit);
        }
        placed(List.of(Vec.ZERO, figure.size()), at);
        Vec center = at.apply(half);
        return new Circle(
                center.x(), center.y(), Math.abs(half.x()) * tidy(at.xAxis().length()));
    }

    private Shape capsule(Figure figure, Affine at) {
        Bounds box = Bounds.between(Vec.ZERO, figure.size());
        if (box.width() == box.height()) {
            return ellipse(figure, at);
        }
        double radius = Math.min(box.width(), box.height()) / 2;
        Vec start = new Vec(box.minX() + radius, box.minY() + radius);
        Vec end = new Vec(box.maxX() - radius, box.maxY() - radius);
        if (!at.keepsCircles()) {
            return approximate(figure, capsuleOutline(start, end, radius, box.height() > box.width()), at);
        }
        placed(List.of(Vec.ZERO, figure.size()), at);
        Vec a = at.apply(start);
        Vec b = at.apply(end);
        return new Capsule(a.x(), a.y(), b.x(), b.y(), radius * tidy(at.xAxis().length()));
    }

    private static List<Vec> capsuleOutline(Vec start, Vec end, double radius, boolean upright) {
        var outline = new ArrayList<Vec>();
        for (Vec lower : UNIT_CIRCLE.subList(0, SIDES / 2 + 1)) {
            outline.add(end.plus(upright ? lower : lower.right(), radius));
        }
        for (Vec lower : UNIT_CIRCLE.subList(0, SIDES / 2 + 1)) {
            outline.add(start.plus(upright ? lower : lower.right(), -radius));
        }
        return outline;
    }

    private Shape approximate(Figure figure, List<Vec> outline, Affine at) {
        notes.add(
                "An ellipse that is no circle, or a stretched capsule, became a polygon just inside it", figure.name());
        return polygon(figure, outline, at);
    }

    /** Tiled lets a polygon cross itself or be flat. One such should not cost the caller the whole level. */
    private Shape polygon(Figure figure, List<Vec> ring, Affine at) {
        Points vertices = placed(ring, at);
        budget.spend((long) ring.size() * ring.size());
        try {
            return Polygon.validated(vertices, List.of());
        } catch (InvalidInputException e) {
            notes.add("A polygon that crosses itself or has no area became its outline, with no inside", figure.name());
            return chain(Stream.concat(ring.stream(), Stream.of(ring.get(0))).toList(), at);
        }
    }

    private Shape chain(List<Vec> points, Affine at) {
        Points vertices = placed(points, at);
        return vertices.size() == 1 ? new Point(vertices.x(0), vertices.y(0)) : new Polyline(vertices);
    }

    /** The points in the world, checked against the limits that every route puts on a shape. */
    private Points placed(List<Vec> points, Affine at) {
        budget.requireVerticesFit(points.size());
        budget.spend(4L * points.size());
        Points vertices = Points.of(points.stream().map(at::apply).toList());
        Bounds bounds = vertices.bounds();
        if (!Coordinates.inRange(bounds.magnitude()) || !Coordinates.inRange(bounds.diagonal())) {
            throw InvalidInputException.of("A shape here reaches beyond 1e15. Check its position, size and offsets.");
        }
        return vertices;
    }
}
