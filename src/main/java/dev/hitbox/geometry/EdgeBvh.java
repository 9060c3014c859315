package dev.hitbox.geometry;

import java.util.function.IntFunction;
import java.util.function.IntPredicate;

/**
 * A bounding volume hierarchy (BVH) over an outline's edges. Edges that follow each other lie near each other, so
 * halving the run of edges makes a good tree with no sorting. Searches go to the nearer child first, and a visitor
 * prunes the rest by returning a smaller limit.
 */
public final class EdgeBvh {
    /** The limit that ends a search. */
    public static final double STOP = -1;

    /** Nodes in pre-order, so the first child of node n is n + 1. Four numbers each: minX, minY, maxX, maxY. */
    private final double[] boxes;

    /** A node's second child, or the complement of its edge if it is a leaf. */
    private final int[] links;

    @FunctionalInterface
    public interface Visitor {
        double visit(int edge, double limit);
    }

    @FunctionalInterface
    public interface PairVisitor {
        double visit(int edge, int otherEdge, double limit);
    }

    @FunctionalInterface
    public interface PairTest {
        boolean test(int edge, int otherEdge);
    }

    /** Over at least one box, in an order that keeps neighbours together. They need not be those of edges. */
    public EdgeBvh(int edges, IntFunction<Bounds> edge) {
        links = new int[2 * edges - 1];
        boxes = new double[4 * links.length];
        build(0, 0, edges, edge);
    }

    private Bounds build(int node, int from, int to, IntFunction<Bounds> edge) {
        int middle = (from + to) >>> 1;
        links[node] = middle == from ? ~from : node + 2 * (middle - from);
        Bounds box = middle == from
                ? edge.apply(from)
                : build(node + 1, from, middle, edge).union(build(links[node], middle, to, edge));
        boxes[4 * node] = box.minX();
        boxes[4 * node + 1] = box.minY();
        boxes[4 * node + 2] = box.maxX();
        boxes[4 * node + 3] = box.maxY();
        return box;
    }

    public Bounds bounds() {
        return new Bounds(boxes[0], boxes[1], boxes[2], boxes[3]);
    }

    /** Visits the edges whose boxes are within the limit, and returns the last limit. */
    public double search(TraversalMetric metric, double limit, Effort effort, Visitor visitor) {
        return measure(0, metric) <= limit ? search(0, metric, limit, effort, visitor) : limit;
    }

    private double search(int node, TraversalMetric metric, double limit, Effort effort, Visitor visitor) {
        effort.add(Effort.VISIT);
        if (isLeaf(node)) {
            return visitor.visit(~links[node], limit);
        }
        double first = measure(node + 1, metric);
        double second = measure(links[node], metric);
        boolean swap = second < first;
        if ((swap ? second : first) <= limit) {
            limit = search(swap ? links[node] : node + 1, metric, limit, effort, visitor);
        }
        if ((swap ? first : second) <= limit) {
            limit = search(swap ? node + 1 : links[node], metric, limit, effort, visitor);
        }
        return limit;
    }

    /** Whether some edge whose box meets a region passes a test. Edges are tried in order. */
    public boolean anyNear(Bounds region, Effort effort, IntPredicate test) {
        return anyNear(0, region, effort, test);
    }

    private boolean anyNear(int node, Bounds region, Effort effort, IntPredicate test) {
        int at = 4 * node;
        if (boxes[at] > region.maxX()
                || boxes[at + 1] > region.maxY()
                || boxes[at + 2] < region.minX()
                || boxes[at + 3] < region.minY()) {
            return false;
        }
        effort.add(Effort.VISIT);
        return isLeaf(node)
                ? test.test(~links[node])
                : anyNear(node + 1, region, effort, test) || anyNear(links[node], region, effort, test);
    }

    /** Visits the pairs of edges whose boxes are within the limit once the other has moved, and returns the last. */
    public double searchPairs(EdgeBvh other, Vec offset, double limit, Effort effort, PairVisitor visitor) {
        var search = new PairSearch(this, other, offset, effort, visitor);
        return search.gap(0, 0) <= limit ? search.visit(0, 0, limit) : limit;
    }

    /** Whether a test passes for some pair of this tree's edges whose boxes meet. The lower comes first, and each edge is paired with itself too. */
    public boolean anyPairWithin(Effort effort, PairTest test) {
        return anyPair(0, 0, effort, test);
    }

    private boolean anyPair(int a, int b, Effort effort, PairTest test) {
        if (boxes[4 * a] > boxes[4 * b + 2]
                || boxes[4 * b] > boxes[4 * a + 2]
                || boxes[4 * a + 1] > boxes[4 * b + 3]
                || boxes[4 * b + 1] > boxes[4 * a + 3]) {
            return false;
        }
        effort.add(Effort.VISIT);
        if (isLeaf(a) && isLeaf(b)) {
            return test.test(~links[a], ~links[b]);
        }
        if (a == b) {
            return anyPair(a + 1, a + 1, effort, test)
                    || anyPair(links[a], links[a], effort, test)
                    || anyPair(a + 1, links[a], effort, test);
        }
        boolean splitsA = isLeaf(b) || (!isLeaf(a) && extent(a) > extent(b));
        return splitsA
                ? anyPair(a + 1, b, effort, test) || anyPair(links[a], b, effort, test)
                : anyPair(a, b + 1, effort, test) || anyPair(a, links[b], effort, test);
    }

    /** A simultaneous descent of two trees, which splits the larger node of each pair. */
    private record PairSearch(EdgeBvh a, EdgeBvh b, Vec offset, Effort effort, PairVisitor visitor) {
        double visit(int ofA, int ofB, double limit) {
            effort.add(Effort.VISIT);
            if (a.isLeaf(ofA) && b.isLeaf(ofB)) {
                return visitor.visit(~a.links[ofA], ~b.links[ofB], limit);
            }
            return b.isLeaf(ofB) || (!a.isLeaf(ofA) && a.extent(ofA) >= b.extent(ofB))
                    ? visitNearerFirst(ofA + 1, ofB, a.links[ofA], ofB, limit)
                    : visitNearerFirst(ofA, ofB + 1, ofA, b.links[ofB], limit);
        }

        private double visitNearerFirst(int a1, int b1, int a2, int b2, double limit) {
            double first = gap(a1, b1);
            double second = gap(a2, b2);
            boolean swap = second < first;
            if ((swap ? second : first) <= limit) {
                limit = visit(swap ? a2 : a1, swap ? b2 : b1, limit);
            }
            return (swap ? first : second) <= limit ? visit(swap ? a1 : a2, swap ? b1 : b2, limit) : limit;
        }

        double gap(int ofA, int ofB) {
            return TraversalMetric.gap(
                    apart(4 * ofA, 4 * ofB, offset.x()), apart(4 * ofA + 1, 4 * ofB + 1, offset.y()));
        }

        private double apart(int minOfA, int minOfB, double shift) {
            double before = a.boxes[minOfA] - (b.boxes[minOfB + 2] + shift);
            return before > 0 ? before : b.boxes[minOfB] + shift - a.boxes[minOfA + 2];
        }
    }

    private boolean isLeaf(int node) {
        return links[node] < 0;
    }

    private double extent(int node) {
        return boxes[4 * node + 2] - boxes[4 * node] + boxes[4 * node + 3] - boxes[4 * node + 1];
    }

    private double measure(int node, TraversalMetric metric) {
        return metric.to(boxes[4 * node], boxes[4 * node + 1], boxes[4 * node + 2], boxes[4 * node + 3]);
    }
}
