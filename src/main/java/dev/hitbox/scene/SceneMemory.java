package dev.hitbox.scene;

import dev.hitbox.budget.Budget;
import java.util.function.Function;

/** The owner of a shared scene's memory. Any thread may use it. */
public interface SceneMemory {
    /**
     * Runs work with a budget whose claims then last as long as the scene. If the work throws, they end at once.
     *
     * @throws dev.hitbox.error.LimitException if the memory cannot be had
     */
    <T> T keep(Function<Budget, T> work);
}
