package dev.hitbox.query;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.scene.Scene;
import dev.hitbox.scene.SceneMemory;
import java.util.List;
import java.util.function.Function;

public final class Scenes {
    private Scenes() {}

    public static Scene of(List<? extends Shape> shapes) {
        return tagged(shapes.stream().map(TaggedShape::of).toList());
    }

    public static Scene tagged(List<TaggedShape> shapes) {
        return Scene.of(shapes, Budget.standard());
    }

    /** The scene, prepared as a named one is. */
    public static Scene shared(Scene scene) {
        var unmetered = new SceneMemory() {
            @Override
            public <T> T keep(Function<Budget, T> work) {
                return work.apply(Budget.standard());
            }
        };
        scene.share(unmetered, Budget.standard());
        return scene;
    }
}
