package dev.hitbox.simulation.world;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.broadphase.bvh.Bvh;
import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.narrowphase.PreparedShape;
import java.util.ArrayList;
import java.util.List;

/** Shapes that never move, indexed once. A body sees those of the layers that it meets. */
final class StaticGeometry {
    private final List<TaggedShape> shapes;
    private final PreparedShape[] colliders;
    private final Bvh tree;
    private final Bodies bodies;
    private final Budget budget;

    StaticGeometry(List<TaggedShape> shapes, Bodies bodies, Budget budget) {
        this.shapes = shapes;
        this.bodies = bodies;
        this.budget = budget;
        shapes.forEach(shape -> budget.reserve(PreparedShape.bytes(shape.shape())));
        colliders = new PreparedShape[shapes.size()];
        var boxes = new Boxes(shapes.size());
        for (int i = 0; i < colliders.length; i++) {
            budget.spend(16L * shapes.get(i).shape().vertexCount());
            colliders[i] = PreparedShape.of(shapes.get(i).shape());
            boxes.set(i, colliders[i].bounds());
        }
        tree = Bvh.of(boxes, budget);
    }

    boolean isEmpty() {
        return colliders.length == 0;
    }

    PreparedShape get(int index) {
        return colliders[index];
    }

    /** The indices, in order, of the shapes whose bounds meet a region. */
    List<Integer> within(int body, Bounds region) {
        var found = new ArrayList<Integer>();
        tree.overlapping(region, budget, index -> {
            if (bodies.meets(body, shapes.get(index))) {
                found.add(index);
            }
        });
        found.sort(null);
        return found;
    }

    /** Like {@link Bvh#along}, except that the visitor's limit may only shrink. */
    void along(int body, Bounds moving, Vec direction, double limit, Bvh.Visitor visitor) {
        double[] current = {limit};
        tree.along(moving, direction, limit, budget, index -> {
            if (bodies.meets(body, shapes.get(index))) {
                current[0] = visitor.visit(index);
            }
            return current[0];
        });
    }
}
