package dev.hitbox.io.shape;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.scene.Scene;

/** Collects shapes into the columns of a {@link Scene}, which has none for their data. */
public final class SceneBuilder implements ShapeSink {
    private final Scene scene;

    public SceneBuilder(Budget budget) {
        this.scene = new Scene(budget);
    }

    @Override
    public void add(TaggedShape shape) {
        scene.add(shape);
    }

    @Override
    public void addBoxes(double[] bounds) {
        scene.addBoxes(bounds);
    }

    @Override
    public boolean keepsData() {
        return false;
    }

    public Scene build() {
        return scene;
    }
}
