package dev.hitbox.geometry.jts;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Reservation;
import dev.hitbox.error.LimitException;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.locationtech.jts.algorithm.Orientation;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.CoordinateArrays;
import org.locationtech.jts.geom.CoordinateList;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.geom.TopologyException;
import org.locationtech.jts.operation.overlayng.OverlayNG;
import org.locationtech.jts.util.AssertionFailedException;

/**
 * Unions and intersections of straight-edged, filled shapes, by JTS's overlay. As in JTS's {@code OverlayNGRobust}, one
 * that fails on rounding is tried again with wider snapping; unlike there, the noding is held to the budget. Results
 * are polygons that share no area and have no collinear vertices, and the caller reserves those that it keeps.
 *
 * @param snap vertices and edges within this distance of each other join
 * @param requireCrossingsFit told how many crossings an overlay has found so far, and throws if they are too many. Two
 *     combs cross in the product of their teeth, and an overlay can be stopped only while it is noding.
 */
public record PolygonOverlay(double snap, Budget budget, IntConsumer requireCrossingsFit) {
    /** The snapping distances to fall back on, as fractions of the largest coordinate. */
    private static final double[] WIDER_SNAPS = {1e-12, 1e-11, 1e-10, 1e-9, 1e-8};

    /** What an overlay takes for each vertex, and for each node that splits an edge. */
    private static final long BYTES_PER_VERTEX = 640;

    static final long WORK_PER_VERTEX = 512;

    private record ShapePiece(Shape shape, @Override Vec center) implements CascadedUnion.Piece {
        @Override
        public Geometry geometry() {
            return JtsShapes.toPolygon(shape);
        }
    }

    /** The union of shapes that may overlap. */
    public List<Shape> union(List<Shape> shapes) {
        return united(shapes).stream().map(JtsShapes::toShape).toList();
    }

    /** What the union of {@code a} shares with that of {@code b}. */
    public List<Shape> intersection(List<Shape> a, List<Shape> b) {
        return apply(OverlayNG.INTERSECTION, united(a), united(b)).stream()
                .map(JtsShapes::toShape)
                .toList();
    }

    private List<Polygon> united(List<Shape> shapes) {
        if (shapes.size() <= 1) {
            return shapes.stream().map(JtsShapes::toPolygon).toList();
        }
        List<ShapePiece> pieces = shapes.stream()
                .map(shape -> new ShapePiece(shape, shape.bounds().center()))
                .toList();
        return CascadedUnion.of(pieces, this, Integer.MAX_VALUE).polygons();
    }

    /** An operation of {@link OverlayNG}. Within each list, polygons meet at most at points. */
    List<Polygon> apply(int operation, List<Polygon> first, List<Polygon> second) {
        Geometry a = JtsShapes.FACTORY.buildGeometry(first);
        Geometry b = JtsShapes.FACTORY.buildGeometry(second);
        double distance = snap;
        for (int attempt = 0; ; attempt++) {
            try (var held = budget.hold(0)) {
                charge(a.getNumPoints() + b.getNumPoints(), held);
                int[] nodes = {0};
                var noder = new MeteredNoder(distance, budget, added -> {
                    nodes[0] += added;
                    requireCrossingsFit.accept(nodes[0] / 2);
                    charge(added, held);
                });
                return simplified(OverlayNG.overlay(a, b, operation, noder.validating()));
            } catch (TopologyException | AssertionFailedException tooFine) {
                if (attempt == WIDER_SNAPS.length) {
                    throw LimitException.work(
                            "The parts of a compound, or the shapes of a region, have details too fine to be combined, as"
                                    + " happens below a size of about 1e-150. Scale the scene up, or send the parts as separate shapes.");
                }
                distance = WIDER_SNAPS[attempt]
                        * Math.max(
                                JtsShapes.bounds(a).magnitude(),
                                JtsShapes.bounds(b).magnitude());
            }
        }
    }

    /** Charges an overlay's time and memory in advance, since only its noding is metered. */
    private void charge(int vertices, Reservation held) {
        held.add(BYTES_PER_VERTEX * vertices);
        budget.spend(WORK_PER_VERTEX * vertices);
    }

    /** A geometry's polygons, without the collinear vertices that former seams leave. */
    static List<Polygon> simplified(Geometry geometry) {
        var polygons = new ArrayList<Polygon>();
        for (int i = 0; i < geometry.getNumGeometries(); i++) {
            if (geometry.getGeometryN(i) instanceof Polygon polygon && !polygon.isEmpty()) {
                LinearRing[] holes = IntStream.range(0, polygon.getNumInteriorRing())
                        .mapToObj(k -> withoutCollinear(polygon.getInteriorRingN(k)))
                        .toArray(LinearRing[]::new);
                polygons.add(JtsShapes.FACTORY.createPolygon(withoutCollinear(polygon.getExteriorRing()), holes));
            }
        }
        return polygons;
    }

    /** Drops vertices by an exact test, so the ring keeps its point set. One so small that every turn underflows stays as it is. */
    private static LinearRing withoutCollinear(LinearRing ring) {
        Coordinate[] closed = CoordinateArrays.removeRepeatedPoints(ring.getCoordinates());
        int count = closed.length - 1;
        var corners = new CoordinateList();
        for (int i = 1; i <= count; i++) {
            if (Orientation.index(closed[i - 1], closed[i], closed[i % count + 1]) != Orientation.COLLINEAR) {
                corners.add(closed[i]);
            }
        }
        corners.closeRing();
        return corners.size() < 4 ? ring : JtsShapes.FACTORY.createLinearRing(corners.toCoordinateArray());
    }
}
