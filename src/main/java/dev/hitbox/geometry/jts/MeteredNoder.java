package dev.hitbox.geometry.jts;

import dev.hitbox.budget.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntConsumer;
import org.locationtech.jts.algorithm.RobustLineIntersector;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.CoordinateArrays;
import org.locationtech.jts.geom.TopologyException;
import org.locationtech.jts.noding.IntersectionAdder;
import org.locationtech.jts.noding.MCIndexNoder;
import org.locationtech.jts.noding.NodedSegmentString;
import org.locationtech.jts.noding.Noder;
import org.locationtech.jts.noding.NodingIntersectionFinder;
import org.locationtech.jts.noding.SegmentIntersector;
import org.locationtech.jts.noding.SegmentString;
import org.locationtech.jts.noding.snap.SnappingIntersectionAdder;
import org.locationtech.jts.noding.snap.SnappingPointIndex;

/**
 * Splits chains of segments wherever they meet. These are JTS's floating and snapping noders, put together from their
 * parts so that every step spends from the budget: long slanting edges make noding quadratic even where nothing crosses.
 *
 * @param snap vertices and edges within this distance of each other join; 0 moves no vertex
 * @param onNewNodes told of nodes as they are added, since crossings can be quadratic in the vertices
 */
@SuppressWarnings({"rawtypes", "unchecked"}) // JTS has raw types.
public record MeteredNoder(double snap, Budget budget, IntConsumer onNewNodes) {

    /** The pieces, each with the data of its chain. */
    public Collection<SegmentString> node(Collection<SegmentString> chains) {
        var points = new SnappingPointIndex(snap);
        SegmentIntersector adder = snap > 0
                ? new SnappingIntersectionAdder(snap, points)
                : new IntersectionAdder(new RobustLineIntersector());
        var noder = new MCIndexNoder(new Metered(adder), 2 * snap);
        noder.computeNodes(snap > 0 ? snapped(chains, points) : chains);
        return noder.getNodedSubstrings();
    }

    /** This noder for an overlay. It throws a {@link TopologyException} if rounded nodes have made new crossings. */
    Noder validating() {
        return new Noder() {
            private Collection<SegmentString> pieces = List.of();

            @Override
            public void computeNodes(Collection chains) {
                pieces = node(chains);
                var crossing = new NodingIntersectionFinder(new RobustLineIntersector());
                new MCIndexNoder(new Metered(crossing)).computeNodes(pieces);
                if (crossing.hasIntersection()) {
                    throw new TopologyException("The pieces cross", crossing.getIntersection());
                }
            }

            @Override
            public Collection getNodedSubstrings() {
                return pieces;
            }
        };
    }

    /** Vertices are snapped in a fixed random order, which keeps the k-d tree of points balanced. */
    private List<SegmentString> snapped(Collection<SegmentString> chains, SnappingPointIndex points) {
        var vertices = new ArrayList<Coordinate>();
        chains.forEach(chain -> Collections.addAll(vertices, chain.getCoordinates()));
        Collections.shuffle(vertices, new Random(0));
        for (Coordinate vertex : vertices) {
            budget.spend(64);
            points.snap(vertex);
        }
        var snapped = new ArrayList<SegmentString>();
        for (SegmentString chain : chains) {
            budget.spend(64L * chain.size());
            Coordinate[] moved = chain.getCoordinates().clone();
            Arrays.setAll(moved, i -> points.snap(moved[i]));
            Coordinate[] distinct = CoordinateArrays.removeRepeatedPoints(moved);
            if (distinct.length > 1) {
                snapped.add(new NodedSegmentString(distinct, chain.getData()));
            }
        }
        return snapped;
    }

    private final class Metered implements SegmentIntersector {
        private final SegmentIntersector intersector;

        Metered(SegmentIntersector intersector) {
            this.intersector = intersector;
        }

        @Override
        public void processIntersections(SegmentString a, int edgeOfA, SegmentString b, int edgeOfB) {
            budget.spend(32);
            int before = nodes(a) + nodes(b);
            intersector.processIntersections(a, edgeOfA, b, edgeOfB);
            onNewNodes.accept((nodes(a) + nodes(b) - before) / (a.equals(b) ? 2 : 1));
        }

        private static int nodes(SegmentString chain) {
            return ((NodedSegmentString) chain).getNodeList().size();
        }

        /** Asked after each pair of monotone chains, which may have brought no pair of edges. */
        @Override
        public boolean isDone() {
            budget.spend(8);
            return intersector.isDone();
        }
    }
}
