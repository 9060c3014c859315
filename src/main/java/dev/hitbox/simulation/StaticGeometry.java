package dev.hitbox.simulation;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.broadphase.bvh.Bvh;
import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.scene.LayerPairs;
import java.util.ArrayList;
import java.util.List;

/** Shapes that never move, in a BVH. Queries see the shapes that their layer meets. Threads may share one. */
public final class StaticGeometry {
    private final List<TaggedShape> shapes;
    private final LayerPairs layerPairs;
    private final boolean allMeet;
    private final PreparedShape[] prepared;
    private final Bvh bvh;

    public StaticGeometry(List<TaggedShape> shapes, LayerPairs layerPairs, Budget budget) {
        this.shapes = shapes;
        this.layerPairs = layerPairs;
        allMeet = layerPairs.allowsAll();
        shapes.forEach(shape -> budget.reserve(PreparedShape.bytes(shape.shape())));
        prepared = new PreparedShape[shapes.size()];
        var boxes = new Boxes(shapes.size());
        for (int i = 0; i < prepared.length; i++) {
            budget.spend(16L * shapes.get(i).shape().vertexCount());
            prepared[i] = PreparedShape.of(shapes.get(i).shape());
            boxes.set(i, prepared[i].bounds());
        }
        bvh = Bvh.of(boxes, budget);
    }

    public boolean isEmpty() {
        return prepared.length == 0;
    }

    public PreparedShape get(int index) {
        return prepared[index];
    }

    /** The indices, in order, of the shapes whose bounds meet a region. */
    public List<Integer> overlapping(String layer, Bounds region, Budget budget) {
        var found = new ArrayList<Integer>();
        bvh.overlapping(region, budget, index -> {
            if (meets(layer, index)) {
                found.add(index);
            }
        });
        found.sort(null);
        return found;
    }

    /** Like {@link Bvh#along}, except that the visitor's limit may only shrink. */
    public void along(String layer, Bounds moving, Vec direction, double limit, Budget budget, Bvh.Visitor visitor) {
        double[] current = {limit};
        bvh.along(moving, direction, limit, budget, index -> {
            if (meets(layer, index)) {
                current[0] = visitor.visit(index);
            }
            return current[0];
        });
    }

    private boolean meets(String layer, int index) {
        return allMeet || layerPairs.allows(layer, shapes.get(index).tags().layerOrDefault());
    }
}
