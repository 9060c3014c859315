package dev.hitbox.io.shape;

import dev.hitbox.budget.Budget;
import dev.hitbox.scene.SceneBuilder.Keep;

/** The sink that makes a scene. */
public final class SceneBuilder extends dev.hitbox.scene.SceneBuilder implements ShapeSink {
    public SceneBuilder(Budget budget, Keep... kept) {
        super(budget, kept);
    }
}
