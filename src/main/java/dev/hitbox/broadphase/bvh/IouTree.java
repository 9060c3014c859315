package dev.hitbox.broadphase.bvh;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Finds the shapes that may reach some IoU with one of their number, from their bounds and areas, and lets the caller
 * remove them. For one thread.
 *
 * <p>It is a {@link Bvh} that is split on the bounds' sizes as well as their centres. A node's bounds and its least and
 * greatest area limit the IoU of everything in it. A search so visits shapes that are alike, rather than all that
 * overlap, which in a dense scene is a fixed fraction of the whole.
 */
public final class IouTree {

    /** Takes off the least IoU more than the error of any computed area can add. Arcs are the least exact. */
    private static final double SAFETY = 0.99;

    private final Boxes boxes;
    private final double[] areas;
    private final Budget budget;
    private final Bvh tree;
    private final double[] minAreas;

    /** Of the shapes that are left, so 0 prunes a node that has been emptied. */
    private final double[] maxAreas;

    /** Takes over {@code areas}, in which a removed shape's becomes 0. Its memory is reserved in the budget. */
    public IouTree(Boxes boxes, double[] areas, Budget budget) {
        this.boxes = boxes;
        this.areas = areas;
        this.budget = budget;
        int count = Bvh.nodeCount(areas.length);
        budget.reserve(Bvh.bytes(areas.length) + 2L * Double.BYTES * count);
        tree = new Bvh(boxes, i -> i, new Bvh.MedianSplit(boxes, areas.length, i -> i, 4, budget).order());
        minAreas = new double[count];
        maxAreas = new double[count];
        for (int node = count - 1; node >= Bvh.ROOT; node--) {
            if (tree.isLeaf(node)) {
                var range = IntStream.range(tree.start(node), tree.end(node))
                        .mapToDouble(rank -> areas[tree.indexAt(rank)])
                        .summaryStatistics();
                minAreas[node] = range.getMin();
                maxAreas[node] = range.getMax();
            } else {
                minAreas[node] = Math.min(minAreas[2 * node], minAreas[2 * node + 1]);
                maxAreas[node] = Math.max(maxAreas[2 * node], maxAreas[2 * node + 1]);
            }
        }
    }

    /** Removes a shape, offers each remaining one that may reach {@code minIou} with it, and removes those taken. */
    public void removeWithSimilar(int index, double minIou, IntPredicate take) {
        var search = new Search(boxes.get(index), areas[index], SAFETY * minIou, take);
        areas[index] = 0;
        visit(Bvh.ROOT, search);
    }

    /** Returns the greatest area that is left in the node. */
    private double visit(int node, Search search) {
        if (search.mayReach(tree.nodes(), node, minAreas[node], maxAreas[node])) {
            budget.spend(16);
            maxAreas[node] = tree.isLeaf(node)
                    ? visitLeaf(node, search)
                    : Math.max(visit(2 * node, search), visit(2 * node + 1, search));
        }
        return maxAreas[node];
    }

    private double visitLeaf(int leaf, Search search) {
        double greatest = 0;
        for (int rank = tree.start(leaf); rank < tree.end(leaf); rank++) {
            int i = tree.indexAt(rank);
            if (search.mayReach(boxes, i, areas[i], areas[i]) && search.take.test(i)) {
                areas[i] = 0;
            }
            greatest = Math.max(greatest, areas[i]);
        }
        return greatest;
    }

    private record Search(Bounds bounds, double area, double minIou, IntPredicate take) {

        /** Whether a shape inside box i, with an area in this range, could reach the IoU. */
        boolean mayReach(Boxes among, int i, double minArea, double maxArea) {
            double width = Math.min(bounds.maxX(), among.maxX(i)) - Math.max(bounds.minX(), among.minX(i));
            double height = Math.min(bounds.maxY(), among.maxY(i)) - Math.max(bounds.minY(), among.minY(i));
            double shared = Math.min(Math.max(0, width) * height, Math.min(area, maxArea));
            return shared > 0 && shared >= minIou * (area + Math.max(0, minArea - shared));
        }
    }
}
