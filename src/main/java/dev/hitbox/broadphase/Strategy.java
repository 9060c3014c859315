package dev.hitbox.broadphase;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.guard.Budget;
import java.util.function.Consumer;

/** What stands behind a {@link BroadPhase}. */
sealed interface Strategy permits Quadtree, Grid, BruteForce {
    /** Brings every pair that may overlap before the tester. The search has two boxes or more. */
    void findPairs(Search search, Tester tester);

    /** Names the cells that {@link #findPairs} would use, each at least once. The search has a box or more. */
    void listCells(Search search, Budget budget, Consumer<Bounds> cells);
}
