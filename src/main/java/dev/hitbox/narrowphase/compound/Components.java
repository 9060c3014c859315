package dev.hitbox.narrowphase.compound;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.broadphase.bvh.Bvh;
import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.EdgeBvh;
import dev.hitbox.geometry.Effort;
import dev.hitbox.geometry.TraversalMetric;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.narrowphase.PreparedShape;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Shapes that are no compounds, in a BVH: the components of a compound's union, or any other list of them. */
public final class Components {
    private final List<PreparedShape> shapes;

    /** The index of the shape at each leaf of the tree. */
    private final int[] leaves;

    private final @Nullable EdgeBvh tree;

    public Components(List<PreparedShape> shapes, Budget budget) {
        this.shapes = shapes;

        leaves = shapes.size() <= 2
                ? IntStream.range(0, shapes.size()).toArray()
                : Bvh.spatialOrder(Boxes.of(shapes, PreparedShape::bounds), budget);
        tree = shapes.isEmpty()
                ? null
                : new EdgeBvh(leaves.length, leaf -> shapes.get(leaves[leaf]).bounds());
    }

    public static Components of(List<Shape> shapes, Budget budget) {
        shapes.forEach(shape -> budget.spend(32L + shape.vertexCount()));
        return new Components(shapes.stream().map(PreparedShape::of).toList(), budget);
    }

    public List<PreparedShape> list() {
        return shapes;
    }

    public PreparedShape get(int index) {
        return shapes.get(index);
    }

    /** Visits the shapes whose bounds are within the limit, nearer ones first, and returns the last limit. */
    public double search(TraversalMetric metric, double limit, Effort effort, EdgeBvh.Visitor visitor) {
        return tree == null
                ? limit
                : tree.search(metric, limit, effort, (leaf, rest) -> visitor.visit(leaves[leaf], rest));
    }

    /** The same for pairs, once the others have moved by {@code offset}. */
    public double searchPairs(Components other, Vec offset, double limit, Effort effort, EdgeBvh.PairVisitor visitor) {
        return tree == null || other.tree == null
                ? limit
                : tree.searchPairs(
                        other.tree,
                        offset,
                        limit,
                        effort,
                        (i, j, rest) -> visitor.visit(leaves[i], other.leaves[j], rest));
    }

    /** Whether a test passes for some pair whose bounds are within {@code reach} once the others have moved. */
    public boolean anyPair(Components other, Vec offset, double reach, Effort effort, EdgeBvh.PairTest test) {
        return searchPairs(other, offset, reach, effort, (i, j, limit) -> test.test(i, j) ? EdgeBvh.STOP : limit)
                == EdgeBvh.STOP;
    }

    /** Whether the index of some shape whose bounds meet the region passes the test. */
    public boolean anyNear(Bounds region, Effort effort, IntPredicate test) {
        return tree != null && tree.anyNear(region, effort, leaf -> test.test(leaves[leaf]));
    }

    public void forEachNear(Bounds region, Effort effort, IntConsumer visitor) {
        anyNear(region, effort, i -> {
            visitor.accept(i);
            return false;
        });
    }

    /** The distance from a point to the nearest shape, if that is at most {@code limit}; else something greater. */
    double distanceTo(Vec point, double limit, Effort effort) {
        double found = search(TraversalMetric.from(Bounds.at(point)), Math.nextUp(limit), effort, (i, nearest) -> {
            double distance = get(i).outline().gapTo(point, effort);
            return distance == 0 ? EdgeBvh.STOP : Math.min(nearest, distance);
        });
        return Math.max(0, found);
    }

    /** The lowest index of the shapes that are nearest to a point, to within {@code slack}. */
    public int nearestTo(Vec point, double slack, Effort effort) {
        double reach = distanceTo(point, Double.POSITIVE_INFINITY, effort) + slack;
        int[] lowest = {shapes.size() - 1};
        forEachNear(Bounds.at(point).grown(reach), effort, i -> {
            if (i < lowest[0] && get(i).outline().gapTo(point, effort) <= reach) {
                lowest[0] = i;
            }
        });
        return lowest[0];
    }
}
