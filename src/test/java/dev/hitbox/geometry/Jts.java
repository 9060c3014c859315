package dev.hitbox.geometry;

import dev.hitbox.geometry.shape.Shape;
import java.util.ArrayList;
import java.util.List;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LinearRing;

/** JTS as an independent oracle. It has no arcs, so round shapes are their cores and a radius. */
public final class Jts {
    private static final GeometryFactory FACTORY = new GeometryFactory();

    private Jts() {}

    public static Geometry core(Shape shape) {
        if (shape.isFilled()) {
            return FACTORY.createPolygon(
                    ring(shape.vertices()),
                    shape.holes().stream().map(Jts::ring).toArray(LinearRing[]::new));
        }
        Points vertices = shape.vertices();
        return vertices.bounds().diagonal() == 0
                ? point(vertices.get(0))
                : FACTORY.createLineString(coordinates(vertices.toList()));
    }

    /** With arcs cut so finely that the area is right to a few parts in a million. */
    public static Geometry region(Shape shape) {
        return shape.radius() > 0 ? core(shape).buffer(shape.radius(), 400) : core(shape);
    }

    public static Geometry point(Vec at) {
        return FACTORY.createPoint(new Coordinate(at.x(), at.y()));
    }

    /** The gap; 0 or less where the shapes meet. */
    public static double distance(Shape a, Shape b) {
        return core(a).distance(core(b)) - a.radius() - b.radius();
    }

    public static double distanceToOutline(Shape shape, Vec at) {
        Geometry edges = shape.isFilled() ? core(shape).getBoundary() : core(shape);
        return Math.abs(edges.distance(point(at)) - shape.radius());
    }

    /** Whether one shape enters the other. At least one of them must have area. */
    public static boolean overlap(Shape a, Shape b) {
        return a.radius() + b.radius() > 0 ? distance(a, b) < -1e-12 : core(a).relate(core(b), "T********");
    }

    private static LinearRing ring(Points points) {
        var closed = new ArrayList<>(points.toList());
        closed.add(points.get(0));
        return FACTORY.createLinearRing(coordinates(closed));
    }

    /** JTS takes −0 and 0 for different nodes. */
    private static Coordinate[] coordinates(List<Vec> points) {
        return points.stream()
                .map(p -> new Coordinate(p.x() + 0.0, p.y() + 0.0))
                .toArray(Coordinate[]::new);
    }
}
