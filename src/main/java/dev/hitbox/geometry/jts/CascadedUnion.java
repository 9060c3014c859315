package dev.hitbox.geometry.jts;

import static java.util.stream.Collectors.partitioningBy;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Reservation;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.EdgeBvh;
import dev.hitbox.geometry.Effort;
import dev.hitbox.geometry.Vec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.algorithm.InteriorPointArea;
import org.locationtech.jts.algorithm.locate.SimplePointInAreaLocator;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.noding.BoundarySegmentNoder;
import org.locationtech.jts.operation.overlayng.OverlayNG;

/**
 * Unites many polygons by cascaded union: splits them at the median, unites each half, and overlays only the polygons
 * along the split, so that inner edges vanish early. JTS has a cascade of its own, but that can neither be metered nor
 * stop at a limit of vertices.
 */
public final class CascadedUnion {
    /** Few enough that one pass stays small even if all the boxes cross each other. */
    private static final int MAX_DIRECT_PIECES = 128;

    /** The heap that a polygon of the union takes for each vertex. */
    public static final long BYTES_PER_VERTEX = 96;

    /** One input, whose geometry is made only when its turn comes. */
    public interface Piece {
        /** A valid polygon, or several. */
        Geometry geometry();

        Vec center();

        default Kind kind() {
            return Kind.OTHER;
        }
    }

    /** Pieces that are all cells or all boxes are united exactly, without snapping, and far sooner. */
    public enum Kind {
        /** Part of a polygonal coverage: such pieces share only whole edges, which cancel. */
        CELL,
        /** Axis-aligned, so that such pieces cross only at exact points. */
        BOX,
        OTHER
    }

    /** The polygons of a union. It is partial if some still touch, since together they would have too many vertices. */
    public record Union(List<Polygon> polygons, boolean isPartial) {}

    private final PolygonOverlay overlay;
    private final Budget budget;
    private final Reservation held;
    private final int maxVertices;

    /** Polygons that would have too many vertices if they grew further. */
    private final List<Polygon> full = new ArrayList<>();

    /** Whether overlays add no rounded vertex, which could move an edge across a hole that touches it. */
    private final boolean isExact;

    private CascadedUnion(PolygonOverlay overlay, boolean isExact, int maxVertices, Reservation held) {
        this.budget = overlay.budget();
        this.overlay = isExact ? new PolygonOverlay(0, budget, overlay.requireCrossingsFit()) : overlay;
        this.isExact = isExact;
        this.maxVertices = maxVertices;
        this.held = held;
    }

    /** Unites one piece or more into polygons of at most so many vertices. The caller reserves those that it keeps. */
    public static Union of(List<? extends Piece> all, PolygonOverlay overlay, int maxVertices) {
        try (var held = overlay.budget().hold(0)) {
            var pieces = new ArrayList<Piece>(all);
            var cascade = new CascadedUnion(overlay, areAllCellsOrAllBoxes(pieces), maxVertices, held);
            var polygons = new ArrayList<>(cascade.unite(pieces));
            polygons.addAll(cascade.full);
            return new Union(polygons, !cascade.full.isEmpty());
        }
    }

    private List<Polygon> unite(List<Piece> pieces) {
        budget.spend(16L * pieces.size());
        if (pieces.size() == 1) {
            return reserved(PolygonOverlay.simplified(pieces.get(0).geometry()));
        }
        Geometry direct = uniteDirectly(pieces);
        List<Polygon> union = direct == null ? null : PolygonOverlay.simplified(direct);
        if (union != null && fits(union)) {
            return reserved(union);
        }
        ToDoubleFunction<Piece> x = piece -> piece.center().x();
        ToDoubleFunction<Piece> y = piece -> piece.center().y();
        pieces.sort(Comparator.comparingDouble(spread(pieces, x) > spread(pieces, y) ? x : y));
        int middle = pieces.size() / 2;
        return join(unite(pieces.subList(0, middle)), unite(pieces.subList(middle, pieces.size())));
    }

    /** The union in a single pass, or null unless the pieces are few, and all cells or all boxes. */
    private @Nullable Geometry uniteDirectly(List<Piece> pieces) {
        if (pieces.size() > MAX_DIRECT_PIECES || !areAllCellsOrAllBoxes(pieces)) {
            return null;
        }
        budget.spend(PolygonOverlay.WORK_PER_VERTEX * pieces.size());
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
            List<Polygon> union = isExact ? overlayWithoutDistantHoles(a, b) : overlay.apply(OverlayNG.UNION, a, b);
            if (fits(union)) {
                held.add(-BYTES_PER_VERTEX * (vertices(a) + vertices(b)));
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

    /** Those polygons whose bounds come within snapping of those of one of the others. The rest are added to {@code far}. */
    private List<Polygon> near(List<Polygon> polygons, List<Polygon> others, List<Polygon> far) {
        var near = new ArrayList<Polygon>();
        var effort = new Effort(budget);
        EdgeBvh tree = others.isEmpty() ? null : new EdgeBvh(others.size(), i -> JtsShapes.bounds(others.get(i)));
        for (Polygon polygon : polygons) {
            Bounds reach = JtsShapes.bounds(polygon).grown(overlay.snap());
            (tree != null && tree.anyNear(reach, effort, other -> true) ? near : far).add(polygon);
        }
        return near;
    }

    private static Envelope bounds(List<Polygon> polygons) {
        var bounds = new Envelope();
        polygons.forEach(polygon -> bounds.expandToInclude(polygon.getEnvelopeInternal()));
        return bounds;
    }

    private List<Polygon> overlayWithoutDistantHoles(List<Polygon> a, List<Polygon> b) {
        var holes = new DistantHoles(budget);
        return overlay.apply(OverlayNG.UNION, holes.remove(a, bounds(b)), holes.remove(b, bounds(a))).stream()
                .map(holes::restore)
                .toList();
    }

    private boolean fits(List<Polygon> polygons) {
        return polygons.stream()
                .allMatch(polygon -> polygon.getNumPoints() - 1 - polygon.getNumInteriorRing() <= maxVertices);
    }

    private List<Polygon> reserved(List<Polygon> polygons) {
        held.add(BYTES_PER_VERTEX * vertices(polygons));
        return polygons;
    }

    private static long vertices(List<Polygon> polygons) {
        return polygons.stream().mapToLong(Polygon::getNumPoints).sum();
    }

    /**
     * Keeps out of a union the holes that the other operand cannot reach, and puts them back afterwards. Most vertices
     * of a large, mostly solid layer are in such holes, which every level of a cascade would otherwise node again.
     */
    private static final class DistantHoles {
        /** The holes of one polygon, and a point inside one of them. */
        private record Removed(List<LinearRing> rings, Coordinate inside) {}

        private final List<Removed> removed = new ArrayList<>();
        private final Budget budget;

        DistantHoles(Budget budget) {
            this.budget = budget;
        }

        /** The polygons without those holes whose bounds lie clear of {@code reach}. */
        List<Polygon> remove(List<Polygon> polygons, Envelope reach) {
            return polygons.stream().map(polygon -> remove(polygon, reach)).toList();
        }

        private Polygon remove(Polygon polygon, Envelope reach) {
            budget.spend(16L * polygon.getNumInteriorRing());
            Map<Boolean, List<LinearRing>> byReach =
                    holes(polygon).collect(partitioningBy(hole -> reach.intersects(hole.getEnvelopeInternal())));
            List<LinearRing> distant = byReach.getOrDefault(false, List.of());
            if (distant.isEmpty()) {
                return polygon;
            }
            removed.add(new Removed(
                    distant, InteriorPointArea.getInteriorPoint(JtsShapes.FACTORY.createPolygon(distant.get(0)))));
            return withHoles(polygon, byReach.getOrDefault(true, List.of()).stream());
        }

        /** A polygon of the union, with the holes of all the polygons that went into it. */
        Polygon restore(Polygon polygon) {
            List<Removed> own = removed.stream()
                    .filter(holes -> covers(polygon, holes.inside))
                    .toList();
            return own.isEmpty()
                    ? polygon
                    : withHoles(
                            polygon,
                            Stream.concat(holes(polygon), own.stream().flatMap(holes -> holes.rings.stream())));
        }

        private boolean covers(Polygon polygon, Coordinate point) {
            boolean near = polygon.getEnvelopeInternal().covers(point);
            budget.spend(near ? polygon.getNumPoints() : 1);
            return near && SimplePointInAreaLocator.containsPointInPolygon(point, polygon);
        }

        private static Stream<LinearRing> holes(Polygon polygon) {
            return IntStream.range(0, polygon.getNumInteriorRing()).mapToObj(polygon::getInteriorRingN);
        }

        private static Polygon withHoles(Polygon polygon, Stream<LinearRing> holes) {
            return JtsShapes.FACTORY.createPolygon(polygon.getExteriorRing(), holes.toArray(LinearRing[]::new));
        }
    }
}
