package dev.hitbox.geometry.validity;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.jts.JtsShapes;
import dev.hitbox.geometry.jts.MeteredNoder;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Shape;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.algorithm.Orientation;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.CoordinateArrays;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LineSegment;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.noding.NodedSegmentString;
import org.locationtech.jts.noding.SegmentString;
import org.locationtech.jts.operation.polygonize.Polygonizer;

/**
 * The planar arrangement of a polygon's rings, with each ring's winding number round each face. Edges that a ring runs
 * both ways cancel. The numbers are carried from face to face across edges, so no probe point can land on a sliver's edge.
 */
final class Arrangement {
    /** How near a vertex must be to an edge to lie on it. */
    static final Tolerance SNAP = Tolerance.ROUNDING;

    private static final int BYTES_PER_EDGE = 1200;

    private static final int BYTES_PER_WINDING = 64;

    /** About what JTS takes to polygonize one edge. */
    private static final int WORK_PER_EDGE = 1000;

    private final Budget budget;

    /** For each edge, in its normal direction, the winding on its left less that on its right. */
    private final Map<LineSegment, Winding> steps = new TreeMap<>();

    private final Map<LineSegment, Face> faceOnLeft = new TreeMap<>();
    private final Face outside = new Face(Vec.ZERO, 0);
    private final List<Face> faces = new ArrayList<>();
    private int nodes;
    private int edgesTraced;

    /** The winding numbers that are not 0, each in its ring's main direction. Ring 0 is the first. */
    private record Winding(SortedMap<Integer, Integer> byRing) {
        static final Winding ZERO = new Winding(Collections.emptySortedMap());

        Winding plus(Winding other, int times) {
            var sum = new TreeMap<>(byRing);
            other.byRing.forEach((ring, turns) -> sum.merge(ring, times * turns, (a, b) -> a + b == 0 ? null : a + b));
            return new Winding(sum);
        }
    }

    /** A face, which the caller marks as filled or not. Its corner is its least vertex. */
    static final class Face {
        final Vec corner;
        final double area;
        boolean filled;
        private final List<LineSegment> edges = new ArrayList<>();
        private @Nullable Winding winding;

        private Face(Vec corner, double area) {
            this.corner = corner;
            this.area = area;
        }

        /** By ring, for those that wind round this face. */
        SortedMap<Integer, Integer> windings() {
            return Objects.requireNonNullElse(winding, Winding.ZERO).byRing;
        }
    }

    private Arrangement(Budget budget) {
        this.budget = budget;
    }

    /** Builds the arrangement, and holds its memory only while {@code use} runs. */
    static Shape of(Polygon polygon, Budget budget, Function<Arrangement, Shape> use) {
        return budget.scoped(own -> {
            var arrangement = new Arrangement(own);
            own.reserve((long) BYTES_PER_EDGE * polygon.vertexCount());
            arrangement.addRings(polygon);
            arrangement.findFaces();
            arrangement.propagateWindings();
            return use.apply(arrangement);
        });
    }

    private void addRings(Polygon polygon) {
        var chains = new ArrayList<SegmentString>();
        for (int i = 0; i <= polygon.holes().size(); i++) {
            Points ring = i == 0 ? polygon.vertices() : polygon.holes().get(i - 1);
            var step = new Winding(new TreeMap<>(Map.of(i, ring.signedArea() < 0 ? -1 : 1)));
            chains.add(new NodedSegmentString(JtsShapes.toClosedRing(ring), step));
        }
        var noder = new MeteredNoder(SNAP.at(polygon.bounds().magnitude()), budget, added -> {
            nodes += added;
            budget.requireVerticesFit(nodes / 2);
            budget.reserve((long) BYTES_PER_EDGE * added);
        });
        for (SegmentString piece : noder.node(chains)) {
            var step = (Winding) piece.getData();
            for (int i = 1; i < piece.size(); i++) {
                addEdge(new LineSegment(piece.getCoordinate(i - 1), piece.getCoordinate(i)), step);
            }
        }
        steps.values().removeIf(Winding.ZERO::equals);
    }

    private void addEdge(LineSegment edge, Winding step) {
        budget.spend(64);
        int direction = edge.p1.compareTo(edge.p0);
        if (direction != 0) {
            edgesTraced++;
            edge.normalize();
            Winding before = steps.getOrDefault(edge, Winding.ZERO);
            budget.spend(16L * before.byRing.size());
            steps.put(edge, before.plus(step, direction));
        }
    }

    private void findFaces() {
        for (var polygon : polygonize(steps.keySet())) {
            Coordinate corner =
                    CoordinateArrays.minCoordinate(polygon.getExteriorRing().getCoordinates());
            var face = new Face(new Vec(corner.x, corner.y), polygon.getArea());
            faces.add(face);
            for (int ring = -1; ring < polygon.getNumInteriorRing(); ring++) {
                LineString boundary = ring < 0 ? polygon.getExteriorRing() : polygon.getInteriorRingN(ring);
                edgesOf(boundary, ring < 0).forEach(edge -> faceOnLeft.put(edge, face));
            }
        }
        for (LineSegment edge : steps.keySet()) {
            budget.spend(64);
            left(edge).edges.add(edge);
            right(edge).edges.add(edge);
        }
    }

    /** A breadth-first search over the faces, from the unbounded one. */
    private void propagateWindings() {
        outside.winding = Winding.ZERO;
        var queue = new ArrayDeque<>(List.of(outside));
        while (!queue.isEmpty()) {
            Face face = queue.remove();
            for (LineSegment edge : face.edges) {
                budget.spend(64);
                boolean onLeft = left(edge).equals(face);
                Face across = onLeft ? right(edge) : left(edge);
                if (across.winding == null) {
                    across.winding =
                            new Winding(face.windings()).plus(Objects.requireNonNull(steps.get(edge)), onLeft ? -1 : 1);
                    budget.spend(64L * across.windings().size());
                    budget.reserve((long) BYTES_PER_WINDING * across.windings().size());
                    queue.add(across);
                }
            }
        }
    }

    List<Face> faces() {
        return faces;
    }

    /** Whether every edge that the rings trace has the filled area on just one side, and is traced once. */
    boolean isAllBoundary() {
        return boundary().size() == edgesTraced;
    }

    /** The union of the faces that are set as filled: a polygon, a compound, or empty. */
    Shape filled() {
        List<Shape> parts = polygonize(boundary()).stream()
                .filter(polygon -> left(edgesOf(polygon.getExteriorRing(), true).get(0)).filled)
                .map(JtsShapes::toShape)
                .toList();
        Shape filled = PolygonValidity.withoutSlivers(parts);
        budget.requireVerticesFit(filled.vertexCount());
        return filled;
    }

    private List<LineSegment> boundary() {
        budget.spend(64L * steps.size());
        return steps.keySet().stream()
                .filter(edge -> left(edge).filled != right(edge).filled)
                .toList();
    }

    private Face left(LineSegment edge) {
        return faceOnLeft.getOrDefault(edge, outside);
    }

    private Face right(LineSegment edge) {
        return left(new LineSegment(edge.p1, edge.p0));
    }

    @SuppressWarnings("unchecked") // JTS has raw types.
    private Collection<org.locationtech.jts.geom.Polygon> polygonize(Collection<LineSegment> edges) {
        var polygonizer = new Polygonizer();
        polygonizer.setCheckRingsValid(false);
        for (LineSegment edge : edges) {
            budget.spend(WORK_PER_EDGE);
            polygonizer.add((Geometry) edge.toGeometry(JtsShapes.FACTORY));
        }
        // JTS finds rings in the order of an identity hash set, which differs from run to run.
        Collection<org.locationtech.jts.geom.Polygon> polygons = polygonizer.getPolygons();
        polygons.forEach(Geometry::normalize);
        return polygons.stream().sorted().toList();
    }

    private static List<LineSegment> edgesOf(LineString ring, boolean counterClockwise) {
        Coordinate[] vertices = ring.getCoordinates();
        boolean forward = Orientation.isCCW(vertices) == counterClockwise;
        return IntStream.range(1, vertices.length)
                .mapToObj(i -> new LineSegment(vertices[forward ? i - 1 : i], vertices[forward ? i : i - 1]))
                .toList();
    }
}
