package dev.hitbox.query.separate;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.broadphase.bvh.Bvh;
import dev.hitbox.budget.Budget;
import java.util.List;

/** Shapes that never move, and their BVH. */
record Obstacles(List<Item> items, Bvh tree) {
    static Obstacles of(List<Item> items, Budget budget) {
        var boxes = new Boxes(items.size());
        for (int i = 0; i < items.size(); i++) {
            boxes.set(i, items.get(i).bounds());
        }
        return new Obstacles(items, Bvh.of(boxes, budget));
    }
}
