package dev.hitbox.broadphase.bvh;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.TraversalMetric;
import dev.hitbox.geometry.Vec;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;

/**
 * A BVH of oriented boxes, for long diagonal shapes, whose axis-aligned boxes all overlap. Each node's box lies along
 * its longest member. Its queries are those of a {@link Bvh}, and it is immutable too.
 */
public final class ObbTree {
    private static final int BYTES_PER_MEMBER = 2 * (32 + 48 + 8) + Integer.BYTES + Long.BYTES;
    private static final int COST_PER_NODE = 8;

    private final List<BoundingCapsule> members;

    /** The members in the order of the leaves. Nodes are in preorder, with one member in each leaf. */
    private final int[] order;

    private final Vec[] axes;
    private final Bounds[] boxes;

    /** Of at least one member. Its memory is reserved until the budget's request or scope ends. */
    public ObbTree(List<BoundingCapsule> members, Budget budget) {
        budget.reserve((long) BYTES_PER_MEMBER * members.size());
        this.members = members;
        order = new int[members.size()];
        Arrays.setAll(order, i -> i);
        axes = new Vec[2 * order.length - 1];
        boxes = new Bounds[axes.length];
        build(0, 0, order.length, budget);
    }

    /** Visits the members that may share a point with a capsule, and returns their number. */
    public int overlapping(BoundingCapsule region, Budget budget, IntConsumer visitor) {
        return overlapping(region::along, budget, visitor);
    }

    public int overlapping(Bounds region, Budget budget, IntConsumer visitor) {
        return overlapping(axis -> BoundingCapsule.along(region, axis), budget, visitor);
    }

    public void along(Bounds moving, Vec direction, double limit, Budget budget, Bvh.Visitor visitor) {
        Function<Vec, TraversalMetric> metric = axis -> TraversalMetric.along(
                BoundingCapsule.along(moving, axis), new Vec(direction.dot(axis), axis.cross(direction)));
        search(metric, limit, budget, visitor);
    }

    public void near(Bounds from, double limit, Budget budget, Bvh.Visitor visitor) {
        search(axis -> TraversalMetric.from(BoundingCapsule.along(from, axis)), limit, budget, visitor);
    }

    private int overlapping(Function<Vec, Bounds> region, Budget budget, IntConsumer visitor) {
        int[] found = {0};
        search(region.andThen(TraversalMetric::from), 0, budget, member -> {
            found[0]++;
            visitor.accept(member);
            return 0;
        });
        return found[0];
    }

    private void build(int node, int from, int to, Budget budget) {
        budget.spend(64L * (to - from));
        BoundingCapsule longest = member(from);
        for (int k = from + 1; k < to; k++) {
            Vec core = member(k).core();
            longest = core.dot(core) > longest.core().dot(longest.core()) ? member(k) : longest;
        }
        Vec axis = longest.core().unit();
        Bounds box = longest.along(axis);
        for (int k = from; k < to; k++) {
            box = box.union(member(k).along(axis));
        }
        axes[node] = axis;
        boxes[node] = box;
        if (to - from > 1) {
            sort(from, to, splitKey(from, to, axis, box));
            int middle = (from + to) >>> 1;
            build(node + 1, from, middle, budget);
            build(node + 2 * (middle - from), middle, to, budget);
        }
    }

    /** Position along the axis, position across it, or slant: whichever varies most, as a fraction of the box. */
    private ToDoubleFunction<BoundingCapsule> splitKey(int from, int to, Vec axis, Bounds box) {
        List<ToDoubleFunction<BoundingCapsule>> keys = List.of(
                member -> (member.centre().dot(axis) - box.minX()) / box.width(),
                member -> (axis.cross(member.centre()) - box.minY()) / box.height(),
                member -> axis.cross(member.core()) * Math.signum(axis.dot(member.core())) / (2 * box.height()) + 0.5);
        ToDoubleFunction<BoundingCapsule> best = keys.get(0);
        double widest = 0;
        for (var key : keys) {
            double min = 1;
            double max = 0;
            for (int k = from; k < to; k++) {
                double value = key.applyAsDouble(member(k));
                min = Math.min(min, value);
                max = Math.max(max, value);
            }
            if (max - min > widest) {
                widest = max - min;
                best = key;
            }
        }
        return best;
    }

    /** By a key from 0 to 1, as 30 bits above each index. */
    private void sort(int from, int to, ToDoubleFunction<BoundingCapsule> key) {
        var keyed = new long[to - from];
        Arrays.setAll(keyed, k -> ((long) (key.applyAsDouble(member(from + k)) * (1 << 30)) << 32) | order[from + k]);
        Arrays.sort(keyed);
        for (int k = from; k < to; k++) {
            order[k] = (int) keyed[k - from];
        }
    }

    private BoundingCapsule member(int rank) {
        return members.get(order[rank]);
    }

    /** Depth first, the nearer child first, with the metric turned into each node's frame. */
    private void search(Function<Vec, TraversalMetric> metric, double limit, Budget budget, Bvh.Visitor visitor) {
        IntToDoubleFunction lowerBound = node -> {
            budget.spend(COST_PER_NODE);
            Bounds box = boxes[node];
            return metric.apply(axes[node]).to(box.minX(), box.minY(), box.maxX(), box.maxY());
        };
        if (lowerBound.applyAsDouble(0) <= limit) {
            search(0, 0, order.length, lowerBound, limit, visitor);
        }
    }

    /** Searches a node that is within the limit, and returns the last limit. */
    private double search(
            int node, int from, int to, IntToDoubleFunction lowerBound, double limit, Bvh.Visitor visitor) {
        if (to - from == 1) {
            return visitor.visit(order[from]);
        }
        int middle = (from + to) >>> 1;
        int second = node + 2 * (middle - from);
        double toFirst = lowerBound.applyAsDouble(node + 1);
        double toSecond = lowerBound.applyAsDouble(second);
        boolean swap = toSecond < toFirst;
        limit = !swap && toFirst <= limit ? search(node + 1, from, middle, lowerBound, limit, visitor) : limit;
        limit = toSecond <= limit ? search(second, middle, to, lowerBound, limit, visitor) : limit;
        return swap && toFirst <= limit ? search(node + 1, from, middle, lowerBound, limit, visitor) : limit;
    }
}
