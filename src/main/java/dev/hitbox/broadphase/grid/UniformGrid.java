package dev.hitbox.broadphase.grid;

import dev.hitbox.broadphase.IndexRanges;
import dev.hitbox.broadphase.search.BroadPhaseAlgorithm;
import dev.hitbox.broadphase.search.BvhFallback;
import dev.hitbox.broadphase.search.Cell;
import dev.hitbox.broadphase.search.PairTester;
import dev.hitbox.broadphase.search.SearchContext;
import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import java.util.function.Consumer;

/** A uniform grid on a wrapped {@link SpatialHash}. Boxes too large for it are matched with the others through a tree. */
public final class UniformGrid implements BroadPhaseAlgorithm {
    /** A {@link BvhFallback} costs about this many tests for each box. */
    private static final int TESTS_PER_CROWD = 64;

    @Override
    public void findPairs(SearchContext search, PairTester tester) {
        var buckets = new HashBuckets(search, tester.budget());
        boolean shared = search.size() > IndexRanges.SHARED_ABOVE;
        tester.forEach(buckets.size(), shared, (own, bucket) -> test(search, buckets.get(bucket), own));
        matchLarge(search, buckets.large(), buckets.held(), tester);
        buckets.release();
    }

    @Override
    public void listCells(SearchContext search, Budget budget, Consumer<Bounds> cells) {
        SpatialHash lattice = SpatialHash.suiting(search.boxes());
        for (int box = 0; box < search.size(); box++) {
            budget.spend(16);
            lattice.visitCells(search.boxes(), box, (column, row, entry) -> cells.accept(lattice.cell(column, row)));
        }
    }

    private static void test(SearchContext search, Cell cell, PairTester tester) {
        if (cell.needsMoreTestsPerBoxThan(TESTS_PER_CROWD)) {
            BvhFallback.findPairs(search, cell, tester);
        } else {
            tester.testAll(cell);
        }
    }

    private static void matchLarge(SearchContext search, Cell large, Cell held, PairTester tester) {
        test(search, large, tester);
        BvhFallback.across(search, large.firsts(search), held.seconds(search), tester);
        if (search.hasTwoLists()) {
            BvhFallback.across(search, large.seconds(search), held.firsts(search), tester);
        }
    }
}
