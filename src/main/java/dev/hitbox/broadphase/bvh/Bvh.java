package dev.hitbox.broadphase.bvh;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.TraversalMetric;
import dev.hitbox.geometry.Vec;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;

/**
 * A static, balanced bounding volume hierarchy (BVH) for many queries on one list of boxes. It is immutable, so any
 * thread may query it, even from inside a visitor.
 *
 * <p>The boxes are copied in {@link MedianSplit} order; a box's position there is its rank. The tree is implicit, like
 * a binary heap: node 1 covers all ranks, and nodes 2n and 2n + 1 each cover half of node n's.
 */
public final class Bvh {
    private static final int LEAF_SIZE = 8;
    private static final int ROOT = 1;

    /** Takes the boxes that a query meets. */
    @FunctionalInterface
    public interface Visitor {
        /** Returns the limit from now on; a negative one ends the query. */
        double visit(int index);
    }

    private final int[] indices;
    private final Boxes ranked;
    private final Boxes nodes;

    /** A tree in which index i, below {@code size}, stands for the box {@code boxAt(i)}. The caller holds its {@link #bytes}. */
    public Bvh(Boxes boxes, int size, IntUnaryOperator boxAt, Budget budget) {
        indices = MedianSplit.of(boxes, size, boxAt, budget);
        ranked = new Boxes(indices.length);
        for (int rank = 0; rank < indices.length; rank++) {
            ranked.set(rank, boxes.get(boxAt.applyAsInt(indices[rank])));
        }
        nodes = new Boxes(nodeCount(indices.length));
        if (indices.length > 0) {
            refit(ROOT, 0, indices.length);
        }
    }

    /** A tree of the boxes as they are now. Its memory is reserved until the budget's request or scope ends. */
    public static Bvh of(Boxes boxes, Budget budget) {
        return of(boxes, boxes.size(), i -> i, budget);
    }

    /** The same for the boxes {@code boxAt(i)}, with i below {@code size}. */
    public static Bvh of(Boxes boxes, int size, IntUnaryOperator boxAt, Budget budget) {
        budget.reserve(bytes(size));
        return new Bvh(boxes, size, boxAt, budget);
    }

    /** The boxes' indices by rank, so that each half of a run of them is compact. The caller reserves the result. */
    public static int[] spatialOrder(Boxes boxes, Budget budget) {
        return MedianSplit.of(boxes, boxes.size(), i -> i, budget);
    }

    /** Visits the boxes that share a point with a region. */
    public void overlapping(Bounds region, Budget budget, IntConsumer visitor) {
        overlapping(region, 0, budget, visitor);
    }

    /**
     * Visits, roughly nearest first, the boxes that {@code moving} meets while it travels by {@code direction × t} for
     * 0 ≤ t ≤ limit. Rounding may add a box that is narrowly missed, but never drops one.
     */
    public void along(Bounds moving, Vec direction, double limit, Budget budget, Visitor visitor) {
        nearestFirst(TraversalMetric.along(moving, direction), limit, budget, visitor);
    }

    /**
     * Visits, roughly nearest first, the boxes no farther than {@code limit} from {@code from}. Rounding may add a box
     * just beyond, but never drops one.
     */
    public void near(Bounds from, double limit, Budget budget, Visitor visitor) {
        nearestFirst(TraversalMetric.from(from), limit, budget, visitor);
    }

    /** Leaves out the boxes before a rank, and returns the number of boxes tested. */
    public int overlapping(Bounds region, int fromRank, Budget budget, IntConsumer visitor) {
        return overlapping(ROOT, 0, indices.length, region, fromRank, budget, visitor);
    }

    private int overlapping(
            int node, int from, int to, Bounds region, int fromRank, Budget budget, IntConsumer visitor) {
        if (to <= fromRank || !nodes.overlap(node, region)) {
            return 0;
        }
        budget.spend(LEAF_SIZE);
        if (!isLeaf(from, to)) {
            return overlapping(2 * node, from, middle(from, to), region, fromRank, budget, visitor)
                    + overlapping(2 * node + 1, middle(from, to), to, region, fromRank, budget, visitor);
        }
        int first = Math.max(from, fromRank);
        for (int rank = first; rank < to; rank++) {
            if (ranked.overlap(rank, region)) {
                visitor.accept(indices[rank]);
            }
        }
        return to - first;
    }

    public int indexAt(int rank) {
        return indices[rank];
    }

    static boolean isLeaf(int from, int to) {
        return to - from <= LEAF_SIZE;
    }

    static int middle(int from, int to) {
        return (from + to) >>> 1;
    }

    static int nodeCount(int size) {
        return size <= LEAF_SIZE ? 2 : 4 * Integer.highestOneBit((size - 1) / LEAF_SIZE);
    }

    public static long bytes(int size) {
        return (long) (Integer.BYTES + Boxes.BYTES_EACH) * size + (long) Boxes.BYTES_EACH * nodeCount(size);
    }

    private void refit(int node, int from, int to) {
        if (isLeaf(from, to)) {
            nodes.set(node, ranked.union(from, to));
        } else {
            refit(2 * node, from, middle(from, to));
            refit(2 * node + 1, middle(from, to), to);
            nodes.set(node, nodes.union(2 * node, 2 * node + 2));
        }
    }

    private void nearestFirst(TraversalMetric metric, double limit, Budget budget, Visitor visitor) {
        new OrderedTraversal(metric, limit, budget, visitor)
                .visit(ROOT, nodes.lowerBound(ROOT, metric), 0, indices.length);
    }

    private final class OrderedTraversal {
        private final TraversalMetric metric;
        private final Budget budget;
        private final Visitor visitor;
        private double limit;

        OrderedTraversal(TraversalMetric metric, double limit, Budget budget, Visitor visitor) {
            this.metric = metric;
            this.limit = limit;
            this.budget = budget;
            this.visitor = visitor;
        }

        void visit(int node, double lowerBound, int from, int to) {
            if (lowerBound <= limit) {
                budget.spend(2 * LEAF_SIZE);
                if (isLeaf(from, to)) {
                    visitLeaf(from, to);
                } else {
                    visitChildren(2 * node, from, middle(from, to), to);
                }
            }
        }

        private void visitChildren(int first, int from, int middle, int to) {
            double toFirst = nodes.lowerBound(first, metric);
            double toSecond = nodes.lowerBound(first + 1, metric);
            if (toSecond < toFirst) {
                visit(first + 1, toSecond, middle, to);
                visit(first, toFirst, from, middle);
            } else {
                visit(first, toFirst, from, middle);
                visit(first + 1, toSecond, middle, to);
            }
        }

        private void visitLeaf(int from, int to) {
            for (int rank = from; rank < to; rank++) {
                if (ranked.lowerBound(rank, metric) <= limit) {
                    limit = visitor.visit(indices[rank]);
                }
            }
        }
    }
}
