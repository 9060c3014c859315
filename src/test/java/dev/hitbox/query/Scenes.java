package dev.hitbox.query;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.scene.Scene;
import java.util.List;

public final class Scenes {
    private Scenes() {}

    public static Scene of(List<? extends Shape> shapes) {
        return tagged(shapes.stream().map(TaggedShape::of).toList());
    }

    public static Scene tagged(List<TaggedShape> shapes) {
        return Scene.of(shapes, Budget.standard());
    }
}
