package dev.hitbox.query;

import dev.hitbox.geometry.Shape;
import dev.hitbox.geometry.TaggedShape;
import dev.hitbox.guard.Budget;
import java.util.List;

final class Scenes {
    private Scenes() {}

    static Scene of(List<? extends Shape> shapes) {
        return tagged(shapes.stream().map(TaggedShape::of).toList());
    }

    static Scene tagged(List<TaggedShape> shapes) {
        var scene = new Scene(Budget.standard());
        shapes.forEach(scene::add);
        return scene;
    }
}
