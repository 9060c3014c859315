package dev.hitbox.geometry.jts;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.LimitException;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.TopologyException;
import org.locationtech.jts.operation.overlayng.OverlayNG;
import org.locationtech.jts.operation.union.CascadedPolygonUnion;
import org.locationtech.jts.operation.union.UnionStrategy;
import org.locationtech.jts.util.AssertionFailedException;

/**
 * Unions and intersections of straight-edged, filled shapes, by JTS's overlay. As in JTS's {@code OverlayNGRobust}, one
 * that fails on rounding is tried again with wider snapping; unlike there, the noding is held to the budget.
 */
public final class PolygonOverlay {
    /** The snapping distances to fall back on, as fractions of the largest coordinate. */
    private static final double[] WIDER_SNAPS = {1e-12, 1e-11, 1e-10, 1e-9, 1e-8};

    private PolygonOverlay() {}

    /** Within each list, shapes meet at most at points. Vertices and edges within {@code snap} of each other join. */
    public static List<Shape> union(List<Shape> a, List<Shape> b, double snap, Budget budget) {
        return polygons(overlay(geometry(a), geometry(b), OverlayNG.UNION, snap, budget));
    }

    /** The union of shapes that may overlap, as polygons that share no area. */
    public static List<Shape> union(List<Shape> shapes, Budget budget) {
        return shapes.size() == 1
                ? List.of(new Polygon(shapes.get(0).vertices(), shapes.get(0).holes()))
                : polygons(united(shapes, budget));
    }

    /** What the union of {@code a} shares with that of {@code b}, as polygons that share no area. */
    public static List<Shape> intersection(List<Shape> a, List<Shape> b, Budget budget) {
        return polygons(overlay(united(a, budget), united(b, budget), OverlayNG.INTERSECTION, 0, budget));
    }

    private static Geometry united(List<Shape> shapes, Budget budget) {
        if (shapes.size() <= 1) {
            return geometry(shapes);
        }
        UnionStrategy metered = new UnionStrategy() {
            @Override
            public Geometry union(Geometry a, Geometry b) {
                return overlay(a, b, OverlayNG.UNION, 0, budget);
            }

            @Override
            public boolean isFloatingPrecision() {
                return true;
            }
        };
        return CascadedPolygonUnion.union(
                shapes.stream().map(JtsShapes::toPolygon).toList(), metered);
    }

    /** The overlay of two valid geometries, where {@code operation} is a constant of {@link OverlayNG}. */
    public static Geometry overlay(Geometry a, Geometry b, int operation, double snap, Budget budget) {
        double distance = snap;
        for (int attempt = 0; ; attempt++) {
            try {
                return OverlayNG.overlay(a, b, operation, new MeteredNoder(distance, budget, added -> {}).validating());
            } catch (TopologyException | AssertionFailedException tooFine) {
                if (attempt == WIDER_SNAPS.length) {
                    throw LimitException.work(
                            "The parts of a compound, or the shapes of a region, have details too fine to be combined, as"
                                    + " happens below a size of about 1e-150. Scale the scene up, or send the parts as separate shapes.");
                }
                distance = WIDER_SNAPS[attempt] * Math.max(magnitude(a), magnitude(b));
            }
        }
    }

    private static double magnitude(Geometry geometry) {
        Envelope box = geometry.getEnvelopeInternal();
        return box.isNull() ? 0 : new Bounds(box.getMinX(), box.getMinY(), box.getMaxX(), box.getMaxY()).magnitude();
    }

    private static Geometry geometry(List<Shape> shapes) {
        return JtsShapes.FACTORY.buildGeometry(
                shapes.stream().map(JtsShapes::toPolygon).toList());
    }

    private static List<Shape> polygons(Geometry geometry) {
        var polygons = new ArrayList<Shape>();
        for (int i = 0; i < geometry.getNumGeometries(); i++) {
            if (geometry.getGeometryN(i) instanceof org.locationtech.jts.geom.Polygon polygon && !polygon.isEmpty()) {
                List<Points> holes = IntStream.range(0, polygon.getNumInteriorRing())
                        .mapToObj(k -> corners(polygon.getInteriorRingN(k)))
                        .toList();
                polygons.add(new Polygon(corners(polygon.getExteriorRing()), holes));
            }
        }
        return polygons;
    }

    /** Leaves out the vertices that former seams leave on sides along an axis. */
    private static Points corners(LinearRing ring) {
        Coordinate[] closed = ring.getCoordinates();
        var corners = new ArrayList<Vec>();
        for (int i = 1; i < closed.length; i++) {
            Coordinate before = closed[i - 1];
            Coordinate at = closed[i];
            Coordinate after = closed[i == closed.length - 1 ? 1 : i + 1];
            if (!(before.x == at.x && at.x == after.x) && !(before.y == at.y && at.y == after.y)) {
                corners.add(new Vec(at.x, at.y));
            }
        }
        return Points.of(corners);
    }
}
