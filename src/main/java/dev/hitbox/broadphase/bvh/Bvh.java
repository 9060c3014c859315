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

    private Bvh(Boxes boxes, int[] indices, IntUnaryOperator boxAt) {
        this.indices = indices;
        ranked = new Boxes(indices.length);
        for (int rank = 0; rank < indices.length; rank++) {
            ranked.set(rank, boxes.get(boxAt.applyAsInt(indices[rank])));
        }
        nodes = new Boxes(nodeCount(indices.length));
        if (indices.length > 0) {
            refit(ROOT, 0, indices.length);
        }
    }

    /** A tree of the boxes as they are now. Its memory stays reserved until it is {@linkplain #release released}. */
    public static Bvh of(Boxes boxes, Budget budget) {
        return of(boxes, boxes.size(), i -> i, budget);
    }

    /** A tree in which index i, below {@code size}, stands for the box {@code boxAt(i)}. */
    public static Bvh of(Boxes boxes, int size, IntUnaryOperator boxAt, Budget budget) {
        budget.reserve(bytes(size));
        return new Bvh(boxes, MedianSplit.of(boxes, size, boxAt, budget), boxAt);
    }

    /** Gives the tree's memory back, for a caller that builds many in one request. */
    public void release(Budget budget) {
        budget.release(bytes(indices.length));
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
        return new OverlapTraversal(region, fromRank, budget, visitor).visit(ROOT, 0, indices.length);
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

    private static long bytes(int size) {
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

    private final class OverlapTraversal {
        private final Bounds region;
        private final int fromRank;
        private final Budget budget;
        private final IntConsumer visitor;

        OverlapTraversal(Bounds region, int fromRank, Budget budget, IntConsumer visitor) {
            this.region = region;
            this.fromRank = fromRank;
            this.budget = budget;
            this.visitor = visitor;
        }

        int visit(int node, int from, int to) {
            if (to <= fromRank || !nodes.overlap(node, region)) {
                return 0;
            }
            budget.spend(LEAF_SIZE);
            if (isLeaf(from, to)) {
                return visitLeaf(Math.max(from, fromRank), to);
            }
            return visit(2 * node, from, middle(from, to)) + visit(2 * node + 1, middle(from, to), to);
        }

        private int visitLeaf(int from, int to) {
            for (int rank = from; rank < to; rank++) {
                if (ranked.overlap(rank, region)) {
                    visitor.accept(indices[rank]);
                }
            }
            return to - from;
        }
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
