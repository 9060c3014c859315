package dev.hitbox.geometry.jts;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.LimitException;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Shape;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.TopologyException;
import org.locationtech.jts.noding.Noder;
import org.locationtech.jts.noding.ValidatingNoder;
import org.locationtech.jts.noding.snap.SnappingNoder;
import org.locationtech.jts.operation.overlayng.OverlayNG;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;
import org.locationtech.jts.util.AssertionFailedException;

/** The union of two sets of straight-edged shapes, by JTS's overlay. */
public final class PolygonOverlay {
    private PolygonOverlay() {}

    /** Within each list, shapes meet at most at points. Vertices and edges within {@code snap} of each other join. */
    public static List<Shape> union(List<Shape> a, List<Shape> b, double snap, Budget budget) {
        return polygonsOf(() -> union(geometry(a), geometry(b), snap, budget));
    }

    /** Even JTS's robust overlay fails where products of coordinates underflow. */
    static List<Shape> polygonsOf(Supplier<Geometry> overlay) {
        try {
            return polygons(overlay.get());
        } catch (TopologyException | AssertionFailedException e) {
            throw LimitException.work(
                    "The parts of a compound, or the shapes of a region, have details too fine to be combined, as"
                            + " happens below a size of about 1e-150. Scale the scene up, or send the parts as separate shapes.");
        }
    }

    private static Geometry union(Geometry a, Geometry b, double snap, Budget budget) {
        try {
            return OverlayNG.overlay(
                    a,
                    b,
                    OverlayNG.UNION,
                    new Timed(new ValidatingNoder(new Timed(new SnappingNoder(snap), budget)), budget));
        } catch (TopologyException tooFine) {
            return OverlayNGRobust.overlay(a, b, OverlayNG.UNION);
        }
    }

    /** Checks the deadline between the stages of noding, which is most of an overlay's work. */
    private record Timed(Noder noder, Budget budget) implements Noder {
        @Override
        @SuppressWarnings("rawtypes") // As JTS declares it.
        public void computeNodes(Collection segments) {
            budget.checkDeadline();
            noder.computeNodes(segments);
            budget.checkDeadline();
        }

        @Override
        public Collection<?> getNodedSubstrings() {
            return noder.getNodedSubstrings();
        }
    }

    static Geometry geometry(List<Shape> shapes) {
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
