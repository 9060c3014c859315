package dev.hitbox.geometry.validity;

import dev.hitbox.budget.Budget;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntConsumer;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.CoordinateArrays;
import org.locationtech.jts.noding.MCIndexNoder;
import org.locationtech.jts.noding.NodedSegmentString;
import org.locationtech.jts.noding.SegmentIntersector;
import org.locationtech.jts.noding.SegmentString;
import org.locationtech.jts.noding.snap.SnappingIntersectionAdder;
import org.locationtech.jts.noding.snap.SnappingPointIndex;

/**
 * Splits rings wherever they meet, snapping what lies within a tolerance. It is JTS's snapping noder, put together from
 * its parts so that each step can spend from the budget.
 */
final class SnapNoder implements SegmentIntersector {
    private final SnappingPointIndex points;
    private final SnappingIntersectionAdder adder;
    private final double tolerance;
    private final Budget budget;
    private final IntConsumer onNewNodes;

    /** @param onNewNodes told of nodes as they are added, since crossings can be quadratic in the vertices */
    SnapNoder(double tolerance, Budget budget, IntConsumer onNewNodes) {
        this.points = new SnappingPointIndex(tolerance);
        this.adder = new SnappingIntersectionAdder(tolerance, points);
        this.tolerance = tolerance;
        this.budget = budget;
        this.onNewNodes = onNewNodes;
    }

    /** Each piece has, as its data, the position of its ring. */
    @SuppressWarnings("unchecked") // JTS has raw types.
    Collection<SegmentString> node(List<Coordinate[]> rings) {
        snapVertices(rings);
        var strings = new ArrayList<SegmentString>();
        for (int i = 0; i < rings.size(); i++) {
            Coordinate[] ring = CoordinateArrays.removeRepeatedPoints(rings.get(i));
            if (ring.length > 1) {
                strings.add(new NodedSegmentString(ring, i));
            }
        }
        var noder = new MCIndexNoder(this, 2 * tolerance);
        noder.computeNodes(strings);
        return noder.getNodedSubstrings();
    }

    /** In a fixed random order, which keeps the k-d tree of points balanced. */
    private void snapVertices(List<Coordinate[]> rings) {
        var vertices = new ArrayList<Coordinate>();
        rings.forEach(ring -> Collections.addAll(vertices, ring));
        Collections.shuffle(vertices, new Random(0));
        for (Coordinate vertex : vertices) {
            budget.spend(64);
            vertex.setCoordinate(points.snap(vertex));
        }
    }

    @Override
    public void processIntersections(SegmentString a, int edgeOfA, SegmentString b, int edgeOfB) {
        budget.spend(32);
        int before = nodes(a) + nodes(b);
        adder.processIntersections(a, edgeOfA, b, edgeOfB);
        onNewNodes.accept((nodes(a) + nodes(b) - before) / (a.equals(b) ? 2 : 1));
    }

    private static int nodes(SegmentString string) {
        return ((NodedSegmentString) string).getNodeList().size();
    }

    /** Asked after each pair of monotone chains, which may have brought no pair of edges. */
    @Override
    public boolean isDone() {
        budget.spend(8);
        return false;
    }
}
