package dev.hitbox.geometry.validity;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.shape.Polygon;
import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * The edges of a polygon's rings, without those of no length, under an implicit BVH. Consecutive edges lie near each
 * other, so halving the run of edges makes a good tree with no sorting: node n has the children 2n and 2n + 1.
 */
final class RingEdges {
    static final int BYTES_PER_VERTEX = 64;

    private static final int LEAF_SIZE = 6;

    private final Budget budget;
    private final double[] xy;
    private final int[] next;

    /** Ring r has the edges from {@code ringStart[r]} up to the next ring's. Ring 0 is the outer one. */
    private final int[] ringStart;

    /** Four a node: minX, minY, maxX, maxY. */
    private final double[] boxes;

    private int size;

    @FunctionalInterface
    interface PairVisitor {
        /** True to stop the search. */
        boolean visit(int first, int second);
    }

    RingEdges(Polygon polygon, Budget budget) {
        this.budget = budget;
        int vertices = polygon.vertexCount();
        xy = new double[2 * vertices];
        next = new int[vertices];
        ringStart = new int[polygon.holes().size() + 2];
        for (int ring = 0; ring <= polygon.holes().size(); ring++) {
            add(ring == 0 ? polygon.vertices() : polygon.holes().get(ring - 1));
            ringStart[ring + 1] = size;
        }
        boxes = new double[4 * (4 * size / LEAF_SIZE + 2)];
        fit(1, 0, size);
    }

    private void add(Points ring) {
        int first = size;
        for (int i = 0; i < ring.size(); i++) {
            int after = i + 1 == ring.size() ? 0 : i + 1;
            if (ring.x(i) != ring.x(after) || ring.y(i) != ring.y(after)) {
                // Adding 0 turns −0 into 0, so that no difference of two coordinates is −0.
                xy[2 * size] = ring.x(i) + 0.0;
                xy[2 * size + 1] = ring.y(i) + 0.0;
                next[size] = size + 1;
                size++;
            }
        }
        next[size - 1] = first;
    }

    private void fit(int node, int from, int to) {
        int middle = (from + to) >>> 1;
        boolean leaf = to - from <= LEAF_SIZE;
        if (!leaf) {
            fit(2 * node, from, middle);
            fit(2 * node + 1, middle, to);
        }
        for (int axis = 0; axis < 2; axis++) {
            double min = leaf ? xy[2 * from + axis] : Math.min(boxes[8 * node + axis], boxes[8 * node + 4 + axis]);
            double max = leaf ? min : Math.max(boxes[8 * node + 2 + axis], boxes[8 * node + 6 + axis]);
            for (int edge = from; leaf && edge < to; edge++) {
                min = Math.min(min, Math.min(xy[2 * edge + axis], xy[2 * next[edge] + axis]));
                max = Math.max(max, Math.max(xy[2 * edge + axis], xy[2 * next[edge] + axis]));
            }
            boxes[4 * node + axis] = min;
            boxes[4 * node + 2 + axis] = max;
        }
    }

    /** Of the vertex at which an edge starts. */
    double x(int edge) {
        return xy[2 * edge];
    }

    double y(int edge) {
        return xy[2 * edge + 1];
    }

    /** The edge that follows in the same ring. */
    int next(int edge) {
        return next[edge];
    }

    int firstEdge(int ring) {
        return ringStart[ring];
    }

    int ringOf(int edge) {
        int found = Arrays.binarySearch(ringStart, edge);
        return found >= 0 ? found : -found - 2;
    }

    /** Visits each pair of edges whose bounds meet, once. */
    void forEachClosePair(PairVisitor visitor) {
        within(1, 0, size, visitor);
    }

    private boolean within(int node, int from, int to, PairVisitor visitor) {
        if (to - from <= LEAF_SIZE) {
            return leaves(from, to, from, to, visitor);
        }
        int middle = (from + to) >>> 1;
        return within(2 * node, from, middle, visitor)
                || within(2 * node + 1, middle, to, visitor)
                || between(2 * node, from, middle, 2 * node + 1, middle, to, visitor);
    }

    private boolean between(int a, int fromA, int toA, int b, int fromB, int toB, PairVisitor visitor) {
        if (boxes[4 * a] > boxes[4 * b + 2]
                || boxes[4 * b] > boxes[4 * a + 2]
                || boxes[4 * a + 1] > boxes[4 * b + 3]
                || boxes[4 * b + 1] > boxes[4 * a + 3]) {
            return false;
        }
        budget.spend(2);
        if (toA - fromA > Math.max(LEAF_SIZE, toB - fromB)) {
            int middle = (fromA + toA) >>> 1;
            return between(2 * a, fromA, middle, b, fromB, toB, visitor)
                    || between(2 * a + 1, middle, toA, b, fromB, toB, visitor);
        }
        if (toB - fromB > LEAF_SIZE) {
            int middle = (fromB + toB) >>> 1;
            return between(a, fromA, toA, 2 * b, fromB, middle, visitor)
                    || between(a, fromA, toA, 2 * b + 1, middle, toB, visitor);
        }
        return leaves(fromA, toA, fromB, toB, visitor);
    }

    private boolean leaves(int fromA, int toA, int fromB, int toB, PairVisitor visitor) {
        budget.spend(LEAF_SIZE * LEAF_SIZE);
        for (int i = fromA; i < toA; i++) {
            double minX = Math.min(x(i), x(next[i]));
            double maxX = Math.max(x(i), x(next[i]));
            double minY = Math.min(y(i), y(next[i]));
            double maxY = Math.max(y(i), y(next[i]));
            for (int j = Math.max(fromB, i + 1); j < toB; j++) {
                long apart = outside(x(j), x(next[j]), minX, maxX) | outside(y(j), y(next[j]), minY, maxY);
                if (apart >= 0 && visitor.visit(i, j)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Negative if both numbers are beyond one end of a range. Sign bits tell, in place of unpredictable branches. */
    private static long outside(double a, double b, double min, double max) {
        return (Double.doubleToRawLongBits(a - min) & Double.doubleToRawLongBits(b - min))
                | (Double.doubleToRawLongBits(max - a) & Double.doubleToRawLongBits(max - b));
    }

    /** Visits at least each edge that a ray from this point toward +x meets. */
    void forEachOnRay(double x, double y, IntConsumer visitor) {
        onRay(1, 0, size, x, y, visitor);
    }

    private void onRay(int node, int from, int to, double x, double y, IntConsumer visitor) {
        if (x > boxes[4 * node + 2] || y < boxes[4 * node + 1] || y > boxes[4 * node + 3]) {
            return;
        }
        budget.spend(LEAF_SIZE);
        if (to - from <= LEAF_SIZE) {
            for (int edge = from; edge < to; edge++) {
                visitor.accept(edge);
            }
        } else {
            int middle = (from + to) >>> 1;
            onRay(2 * node, from, middle, x, y, visitor);
            onRay(2 * node + 1, middle, to, x, y, visitor);
        }
    }
}
