package dev.hitbox.simulation;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.broadphase.bvh.Bvh;
import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.narrowphase.NarrowPhase;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.Relation;
import dev.hitbox.scene.GroupIndex;
import dev.hitbox.scene.LayerPairs;
import dev.hitbox.scene.Scene;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Shapes that never move, in a BVH. Queries see the shapes that their layer and group meet. Threads may share one. */
public final class StaticGeometry {
    private final Scene shapes;
    private final LayerPairs layerPairs;
    private final boolean allMeet;
    private final PreparedShape[] prepared;
    private final GroupIndex<Tree> trees;

    @SuppressWarnings("ArrayRecordComponent") // Never compared or shared.
    private record Tree(Bvh bvh, int[] indices) {}

    /** The part that depends on the shapes alone, and that a named scene so keeps for all its requests. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Index(PreparedShape[] prepared, GroupIndex<Tree> trees) {
        static Index of(Scene shapes, Budget budget) {
            budget.reserve((Boxes.BYTES_EACH + 8L) * shapes.size());
            var prepared = new PreparedShape[shapes.size()];
            var boxes = new Boxes(shapes.size());
            for (int i = 0; i < prepared.length; i++) {
                Shape shape = shapes.shape(i);
                budget.spend(16L * shape.vertexCount());
                budget.reserve(shapes.keepsPrepared(i) ? 0 : PreparedShape.bytes(shape));
                prepared[i] = shapes.prepared(i);
                boxes.set(i, prepared[i].bounds());
            }
            var trees = new GroupIndex<>(
                    IntStream.range(0, prepared.length).toArray(),
                    shapes::group,
                    indices -> new Tree(Bvh.of(boxes, indices.length, k -> indices[k], budget), indices),
                    budget);
            return new Index(prepared, trees);
        }
    }

    public StaticGeometry(List<TaggedShape> list, LayerPairs layerPairs, Budget budget) {
        shapes = Scene.of(list, budget);
        this.layerPairs = layerPairs;
        allMeet = layerPairs.allowsAll();
        Index index = shapes.derived(Index.class, budget, own -> Index.of(shapes, own));
        prepared = index.prepared;
        trees = index.trees;
    }

    public boolean isEmpty() {
        return prepared.length == 0;
    }

    public PreparedShape get(int index) {
        return prepared[index];
    }

    /** The indices, in order, of the shapes whose bounds meet a region, as a body with these tags sees them. */
    public List<Integer> overlapping(Tags body, Bounds region, Budget budget) {
        var found = new ArrayList<Integer>();
        for (Tree tree : trees.seenBy(body.group())) {
            tree.bvh.overlapping(region, budget, k -> {
                if (meets(body, tree.indices[k])) {
                    found.add(tree.indices[k]);
                }
            });
        }
        found.sort(null);
        return found;
    }

    /** Like {@link Bvh#along}, except that the visitor's limit may only shrink. */
    public void along(Tags body, Bounds moving, Vec direction, double limit, Budget budget, Bvh.Visitor visitor) {
        double[] current = {limit};
        for (Tree tree : trees.seenBy(body.group())) {
            tree.bvh.along(moving, direction, current[0], budget, k -> {
                if (meets(body, tree.indices[k])) {
                    current[0] = visitor.visit(tree.indices[k]);
                }
                return current[0];
            });
        }
    }

    /** Whether a point is in a shape, or on its outline. */
    public boolean contains(int index, Vec point, Budget budget) {
        budget.spend(64);
        var probe = PreparedShape.of(new Point(point.x(), point.y()));
        return new NarrowPhase(Tolerance.ROUNDING, budget).relation(prepared[index], probe) != Relation.SEPARATE;
    }

    private boolean meets(Tags body, int index) {
        return allMeet || layerPairs.allows(body.layerOrDefault(), shapes.layer(index));
    }
}
