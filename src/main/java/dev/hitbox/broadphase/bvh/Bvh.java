package dev.hitbox.broadphase.bvh;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Reservation;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.SortedSample;
import dev.hitbox.geometry.TraversalMetric;
import dev.hitbox.geometry.Vec;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;

/**
 * A static, balanced bounding volume hierarchy (BVH) for many queries on one list of boxes. It is immutable, so any
 * thread may query it, even from inside a visitor.
 *
 * <p>The boxes are copied in {@link MedianSplit} order; a box's position there is its rank. The tree is implicit, like
 * a binary heap: node 1 covers all ranks, and nodes 2n and 2n + 1 each cover half of node n's. All leaves are
 * on one level.
 */
public final class Bvh {
    private static final int LEAF_SIZE = 8;
    static final int ROOT = 1;

    /** Takes the boxes that a query meets. */
    @FunctionalInterface
    public interface Visitor {
        /** Returns the limit from now on; a negative one ends the query. */
        double visit(int index);
    }

    /** Takes the boxes that some of many regions meet. */
    @FunctionalInterface
    public interface BatchVisitor {
        /** The box meets the first {@code count} of the regions. The array must not be changed or kept. */
        void visit(int index, int[] regions, int count);
    }

    private final int[] indices;
    private final Boxes ranked;
    private final Boxes nodes;
    private final int leaves;

    /** The rank at which each leaf starts, and then the size. */
    private final int[] starts;

    /** A tree in which index i, below {@code size}, stands for the box {@code boxAt(i)}. The caller holds its {@link #bytes}. */
    public Bvh(Boxes boxes, int size, IntUnaryOperator boxAt, Budget budget) {
        this(boxes, boxAt, new MedianSplit(boxes, size, boxAt, 2, budget).order());
    }

    Bvh(Boxes boxes, IntUnaryOperator boxAt, int[] indices) {
        this.indices = indices;
        ranked = new Boxes(indices.length);
        for (int rank = 0; rank < indices.length; rank++) {
            ranked.set(rank, boxes.get(boxAt.applyAsInt(indices[rank])));
        }
        leaves = nodeCount(indices.length) / 2;
        starts = new int[leaves + 1];
        starts[leaves] = indices.length;
        for (int step = leaves / 2; step > 0; step /= 2) {
            for (int leaf = step; leaf < leaves; leaf += 2 * step) {
                starts[leaf] = (starts[leaf - step] + starts[leaf + step]) >>> 1;
            }
        }
        nodes = new Boxes(2 * leaves);
        for (int node = 2 * leaves - 1; node >= ROOT && indices.length > 0; node--) {
            nodes.set(node, isLeaf(node) ? ranked.union(start(node), end(node)) : nodes.union(2 * node, 2 * node + 2));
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
        return new MedianSplit(boxes, boxes.size(), i -> i, 2, budget).order();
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
        return overlapping(ROOT, region, fromRank, budget, visitor);
    }

    private int overlapping(int node, Bounds region, int fromRank, Budget budget, IntConsumer visitor) {
        if (!nodes.overlap(node, region)) {
            return 0;
        }
        budget.spend(LEAF_SIZE);
        if (!isLeaf(node)) {
            return overlapping(2 * node, region, fromRank, budget, visitor)
                    + overlapping(2 * node + 1, region, fromRank, budget, visitor);
        }
        int first = Math.max(start(node), fromRank);
        int end = end(node);
        for (int rank = first; rank < end; rank++) {
            if (ranked.overlap(rank, region)) {
                visitor.accept(indices[rank]);
            }
        }
        return Math.max(0, end - first);
    }

    /**
     * Visits each box that shares a point with any of some regions, once, and returns the number of box tests. The regions
     * go down the tree together, as in stream traversal, so each node is read once and its tests need no branch.
     *
     * @param members the indices of the regions, which it reorders
     */
    public long overlapping(Boxes regions, int[] members, Budget budget, BatchVisitor visitor) {
        return overlapping(ROOT, regions, members, members.length, budget, visitor);
    }

    private long overlapping(int node, Boxes regions, int[] members, int count, Budget budget, BatchVisitor visitor) {
        budget.spend(LEAF_SIZE + count);
        int inNode = regions.partition(members, count, nodes, node);
        if (inNode == 0) {
            return 0;
        }
        if (!isLeaf(node)) {
            return overlapping(2 * node, regions, members, inNode, budget, visitor)
                    + overlapping(2 * node + 1, regions, members, inNode, budget, visitor);
        }
        for (int rank = start(node); rank < end(node); rank++) {
            int inBox = regions.partition(members, inNode, ranked, rank);
            if (inBox > 0) {
                visitor.visit(indices[rank], members, inBox);
            }
        }
        return (long) inNode * (end(node) - start(node));
    }

    public int indexAt(int rank) {
        return indices[rank];
    }

    boolean isLeaf(int node) {
        return node >= leaves;
    }

    int start(int leaf) {
        return starts[leaf - leaves];
    }

    int end(int leaf) {
        return start(leaf + 1);
    }

    Boxes nodes() {
        return nodes;
    }

    static int nodeCount(int size) {
        return size <= LEAF_SIZE ? 2 : 4 * Integer.highestOneBit((size - 1) / LEAF_SIZE);
    }

    public static long bytes(int size) {
        return (long) (Integer.BYTES + Boxes.BYTES_EACH) * size
                + (Boxes.BYTES_EACH + Integer.BYTES / 2L) * nodeCount(size);
    }

    /** Visits, roughly nearest first, the boxes within a limit by any metric. */
    public void nearestFirst(TraversalMetric metric, double limit, Budget budget, Visitor visitor) {
        if (nodes.lowerBound(ROOT, metric) <= limit) {
            nearestFirst(ROOT, metric, limit, budget, visitor);
        }
    }

    /** Searches a node that is within the limit, the nearer child first, and returns the last limit. */
    private double nearestFirst(int node, TraversalMetric metric, double limit, Budget budget, Visitor visitor) {
        budget.spend(2 * LEAF_SIZE);
        if (isLeaf(node)) {
            for (int rank = start(node), end = end(node); rank < end; rank++) {
                limit = ranked.lowerBound(rank, metric) <= limit ? visitor.visit(indices[rank]) : limit;
            }
            return limit;
        }
        double toFirst = nodes.lowerBound(2 * node, metric);
        double toSecond = nodes.lowerBound(2 * node + 1, metric);
        boolean swap = toSecond < toFirst;
        if (!swap && toFirst <= limit) {
            limit = nearestFirst(2 * node, metric, limit, budget, visitor);
        }
        if (toSecond <= limit) {
            limit = nearestFirst(2 * node + 1, metric, limit, budget, visitor);
        }
        return swap && toFirst <= limit ? nearestFirst(2 * node, metric, limit, budget, visitor) : limit;
    }

    /** Top-down {@link Bvh} construction: each range of boxes is split at its median, on the axis of greatest spread. */
    static final class MedianSplit {
        /** Boxes sampled to choose an axis. Few enough to be cheap, and to miss most outliers. */
        private static final int SAMPLE_SIZE = 12;

        private final double[][] axes;
        private final int[] order;
        private final Budget budget;
        private final Reservation held;
        private int samples;

        /** The axes are the x and y of the centres and, if there are four, width and height. */
        MedianSplit(Boxes boxes, int size, IntUnaryOperator boxAt, int dimensions, Budget budget) {
            this.budget = budget;
            held = budget.hold((long) Double.BYTES * dimensions * size);
            axes = new double[dimensions][size];
            order = new int[size];
            for (int i = 0; i < size; i++) {
                int box = boxAt.applyAsInt(i);
                axes[0][i] = boxes.minX(box) + boxes.maxX(box);
                axes[1][i] = boxes.minY(box) + boxes.maxY(box);
                if (dimensions == 4) {
                    axes[2][i] = boxes.maxX(box) - boxes.minX(box);
                    axes[3][i] = boxes.maxY(box) - boxes.minY(box);
                }
                order[i] = i;
            }
        }

        /** The indices by rank. The caller reserves the result. */
        int[] order() {
            split(0, order.length);
            held.close();
            return order;
        }

        private void split(int from, int to) {
            if (to - from > LEAF_SIZE) {
                int middle = (from + to) >>> 1;
                quickselect(widestAxis(from, to), from, to - 1, middle);
                split(from, middle);
                split(middle, to);
            }
        }

        private double[] widestAxis(int from, int to) {
            double[] widest = axes[0];
            double greatest = 0;
            for (double[] axis : axes) {
                double spread = spread(axis, from, to);
                if (spread > greatest) {
                    widest = axis;
                    greatest = spread;
                }
            }
            return widest;
        }

        private static double spread(double[] values, int from, int to) {
            double min = values[from];
            double max = min;
            for (int i = to - 1, stride = (to - from) / SAMPLE_SIZE + 1; i > from; i -= stride) {
                min = Math.min(min, values[i]);
                max = Math.max(max, values[i]);
            }
            return max - min;
        }

        /** Quickselect with Hoare's partition, which stays linear when many values are equal. Both ends are inclusive. */
        private void quickselect(double[] values, int low, int high, int rank) {
            while (low < high) {
                budget.spend(high - low);
                double pivot = values[low + SortedSample.position(samples++, high - low + 1)];
                int i = low;
                int j = high;
                while (i <= j) {
                    while (values[i] < pivot) {
                        i++;
                    }
                    while (values[j] > pivot) {
                        j--;
                    }
                    if (i <= j) {
                        swap(i++, j--);
                    }
                }
                low = j < rank ? i : low;
                high = rank < i ? j : high;
            }
        }

        private void swap(int i, int j) {
            for (double[] axis : axes) {
                double value = axis[i];
                axis[i] = axis[j];
                axis[j] = value;
            }
            int index = order[i];
            order[i] = order[j];
            order[j] = index;
        }
    }
}
