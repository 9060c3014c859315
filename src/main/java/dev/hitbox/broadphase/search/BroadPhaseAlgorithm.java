package dev.hitbox.broadphase.search;

import dev.hitbox.broadphase.BroadPhase;
import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import java.util.function.Consumer;

/** The implementation of a {@link BroadPhase}. */
public interface BroadPhaseAlgorithm {
    /** Passes every pair that may overlap to the tester. The search has two boxes or more. */
    void findPairs(SearchContext search, PairTester tester);

    /** Lists the cells that {@link #findPairs} would use, each at least once. The search has a box or more. */
    void listCells(SearchContext search, Budget budget, Consumer<Bounds> cells);
}
