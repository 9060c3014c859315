package dev.hitbox.io.tiled.merge;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.jts.JtsShapes;
import dev.hitbox.geometry.jts.PolygonOverlay;
import dev.hitbox.io.tiled.merge.Piece.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.algorithm.LineIntersector;
import org.locationtech.jts.algorithm.Orientation;
import org.locationtech.jts.algorithm.RobustLineIntersector;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.CoordinateArrays;
import org.locationtech.jts.geom.CoordinateList;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.noding.BoundarySegmentNoder;
import org.locationtech.jts.noding.MCIndexSegmentSetMutualIntersector;
import org.locationtech.jts.noding.SegmentIntersector;
import org.locationtech.jts.noding.SegmentString;
import org.locationtech.jts.noding.SegmentStringUtil;
import org.locationtech.jts.operation.overlayng.OverlayNG;

/**
 * Cascaded union: splits the pieces at the median, unites each half, and overlays only the polygons along the split.
 * JTS has a cascade of its own, but that can neither be metered nor stop at the vertex limit.
 */
final class CascadedUnion {

    /** Few enough that one pass stays small even if all the boxes cross each other. */
    private static final int MAX_DIRECT_PIECES = 128;

    /** In pixels. Rounding can put a vertex this far off the slanting edge that it lay on, which would open a seam. */
    private static final double SNAP = 2 / TileMerger.STEPS_PER_PIXEL;

    private static final long WORK_PER_VERTEX = 512;
    private static final long OVERLAY_BYTES_PER_VERTEX = 640;
    private static final long RESULT_BYTES_PER_VERTEX = 96;

    /** With fewer pairs of edges than this, an overlay is small even if all of them cross. */
    private static final long MAX_UNMETERED_EDGE_PAIRS = 4096;

    private final Budget budget;

    /** Polygons that would pass the vertex limit if they grew further. */
    private final List<Polygon> full = new ArrayList<>();

    /** Whether overlays add no rounded vertex, which could move an edge across a hole that touches it. */
    private boolean isExact;

    CascadedUnion(Budget budget) {
        this.budget = budget;
    }

    /** The union's polygons, without collinear vertices. They are reserved in the budget. */
    List<Polygon> of(List<Piece> pieces) {
        isExact = areAllCellsOrAllBoxes(pieces);
        var polygons = new ArrayList<>(unite(new ArrayList<>(pieces)));
        polygons.addAll(full);
        return polygons;
    }

    /** Whether some polygons still touch, since their union would pass the vertex limit. */
    boolean isPartial() {
        return !full.isEmpty();
    }

    private List<Polygon> unite(List<Piece> pieces) {
        budget.spend(16L * pieces.size());
        if (pieces.size() == 1) {
            return reserved(simplified(pieces.get(0).geometry()));
        }
        Geometry direct = uniteDirectly(pieces);
        List<Polygon> union = direct == null ? null : simplified(direct);
        if (union != null && fits(union)) {
            return reserved(union);
        }
        boolean wide = spread(pieces, Piece::centerX) > spread(pieces, Piece::centerY);
        pieces.sort(Comparator.comparingDouble(wide ? Piece::centerX : Piece::centerY));
        int middle = pieces.size() / 2;
        return join(unite(pieces.subList(0, middle)), unite(pieces.subList(middle, pieces.size())));
    }

    /** The union in a single pass, or null unless the pieces are few, and all cells or all boxes. */
    private @Nullable Geometry uniteDirectly(List<Piece> pieces) {
        if (pieces.size() > MAX_DIRECT_PIECES || !areAllCellsOrAllBoxes(pieces)) {
            return null;
        }
        budget.spend(WORK_PER_VERTEX * pieces.size());
        Geometry all = JtsShapes.FACTORY.buildGeometry(
                pieces.stream().map(Piece::geometry).toList());
        // CoverageUnion's own noder would leave rings that touch themselves where cells meet at a corner.
        return pieces.get(0).kind() == Kind.CELL
                ? OverlayNG.overlay(all, JtsShapes.FACTORY.createPolygon(), OverlayNG.UNION, new BoundarySegmentNoder())
                : all.buffer(0);
    }

    private static boolean areAllCellsOrAllBoxes(List<Piece> pieces) {
        Kind kind = pieces.get(0).kind();
        return kind != Kind.OTHER && pieces.stream().allMatch(piece -> piece.kind() == kind);
    }

    private static double spread(List<Piece> pieces, ToDoubleFunction<Piece> coordinate) {
        var range = pieces.stream().mapToDouble(coordinate).summaryStatistics();
        return range.getMax() - range.getMin();
    }

    private List<Polygon> join(List<Polygon> first, List<Polygon> second) {
        var result = new ArrayList<Polygon>();
        List<Polygon> a = near(first, second, result);
        List<Polygon> b = near(second, first, result);
        while (!a.isEmpty() && !b.isEmpty()) {
            List<Polygon> union = isExact ? overlayWithoutDistantHoles(a, b) : overlay(a, b);
            if (fits(union)) {
                budget.release(RESULT_BYTES_PER_VERTEX * (vertices(a) + vertices(b)));
                result.addAll(reserved(union));
                return result;
            }
            List<Polygon> larger = vertices(a) > vertices(b) ? a : b;
            Polygon largest = Collections.max(larger, Comparator.comparingInt(Polygon::getNumPoints));
            larger.remove(largest);
            full.add(largest);
        }
        result.addAll(a);
        result.addAll(b);
        return result;
    }

    /** Those polygons whose bounds meet the bounds of {@code others}. The rest are added to {@code far}. */
    private static List<Polygon> near(List<Polygon> polygons, List<Polygon> others, List<Polygon> far) {
        Envelope bounds = bounds(others);
        var near = new ArrayList<Polygon>();
        polygons.forEach(polygon -> (bounds.intersects(polygon.getEnvelopeInternal()) ? near : far).add(polygon));
        return near;
    }

    private static Envelope bounds(List<Polygon> polygons) {
        var bounds = new Envelope();
        polygons.forEach(polygon -> bounds.expandToInclude(polygon.getEnvelopeInternal()));
        return bounds;
    }

    private List<Polygon> overlayWithoutDistantHoles(List<Polygon> a, List<Polygon> b) {
        var holes = new DistantHoles(budget);
        return overlay(holes.remove(a, bounds(b)), holes.remove(b, bounds(a))).stream()
                .map(holes::restore)
                .toList();
    }

    /** Only an overlay's noding is metered, so the rest of its time, and its memory, are charged before it starts. */
    private List<Polygon> overlay(List<Polygon> first, List<Polygon> second) {
        Geometry a = JtsShapes.FACTORY.buildGeometry(first);
        Geometry b = JtsShapes.FACTORY.buildGeometry(second);
        long vertices = (long) a.getNumPoints() + b.getNumPoints();
        budget.reserve(OVERLAY_BYTES_PER_VERTEX * vertices);
        var crossings = new CrossingCounter();
        if ((long) a.getNumPoints() * b.getNumPoints() > MAX_UNMETERED_EDGE_PAIRS) {
            new MCIndexSegmentSetMutualIntersector(SegmentStringUtil.extractBasicSegmentStrings(a))
                    .process(SegmentStringUtil.extractBasicSegmentStrings(b), crossings);
        }
        budget.spend(WORK_PER_VERTEX * (vertices + crossings.vertices));
        List<Polygon> union = simplified(PolygonOverlay.overlay(a, b, OverlayNG.UNION, isExact ? 0 : SNAP, budget));
        budget.release(OVERLAY_BYTES_PER_VERTEX * (vertices + crossings.vertices));
        return union;
    }

    /** Reserves the vertices that noding will add, of which there may be quadratically many. */
    private final class CrossingCounter implements SegmentIntersector {
        private final LineIntersector intersector = new RobustLineIntersector();
        private long vertices;

        @Override
        public void processIntersections(SegmentString a, int i, SegmentString b, int j) {
            budget.spend(16);
            intersector.computeIntersection(
                    a.getCoordinate(i), a.getCoordinate(i + 1), b.getCoordinate(j), b.getCoordinate(j + 1));
            if (intersector.isProper()) {
                vertices += 4;
                budget.reserve(4 * OVERLAY_BYTES_PER_VERTEX);
            }
        }

        @Override
        public boolean isDone() {
            return false;
        }
    }

    private boolean fits(List<Polygon> polygons) {
        return polygons.stream()
                .allMatch(polygon -> polygon.getNumPoints() - 1 - polygon.getNumInteriorRing()
                        <= budget.limits().vertices());
    }

    private List<Polygon> reserved(List<Polygon> polygons) {
        budget.reserve(RESULT_BYTES_PER_VERTEX * vertices(polygons));
        return polygons;
    }

    private static long vertices(List<Polygon> polygons) {
        return polygons.stream().mapToLong(Polygon::getNumPoints).sum();
    }

    private static List<Polygon> simplified(Geometry geometry) {
        return IntStream.range(0, geometry.getNumGeometries())
                .mapToObj(geometry::getGeometryN)
                .flatMap(part -> part instanceof Polygon polygon && !part.isEmpty() ? Stream.of(polygon) : Stream.of())
                .map(polygon -> JtsShapes.FACTORY.createPolygon(
                        withoutCollinear(polygon.getExteriorRing()),
                        IntStream.range(0, polygon.getNumInteriorRing())
                                .mapToObj(i -> withoutCollinear(polygon.getInteriorRingN(i)))
                                .toArray(LinearRing[]::new)))
                .toList();
    }

    /** The test is exact, so the ring keeps its point set and its polygon stays valid. */
    private static LinearRing withoutCollinear(LinearRing ring) {
        Coordinate[] closed = CoordinateArrays.removeRepeatedPoints(ring.getCoordinates());
        int count = closed.length - 1;
        var corners = new CoordinateList();
        for (int i = 0; i < count; i++) {
            if (Orientation.index(closed[(i + count - 1) % count], closed[i], closed[i + 1]) != Orientation.COLLINEAR) {
                corners.add(closed[i]);
            }
        }
        corners.closeRing();
        return JtsShapes.FACTORY.createLinearRing(corners.toCoordinateArray());
    }
}
