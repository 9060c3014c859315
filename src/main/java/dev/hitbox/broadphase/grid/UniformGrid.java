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

/**
 * A uniform grid in a {@link SpatialHash}. Boxes that span too many cells are tested against the rest through a BVH.
 */
public final class UniformGrid implements BroadPhaseAlgorithm {
    /** The cost of a {@link BvhFallback}, in tests per box. */
    private static final int BVH_COST = 64;

    @Override
    public void findPairs(SearchContext search, PairTester tester) {
        var buckets = new HashBuckets(search, tester.budget());
        boolean parallel = search.size() > IndexRanges.PARALLEL_THRESHOLD;
        tester.forEach(buckets.size(), parallel, (own, bucket) -> test(search, buckets.get(bucket), own));
        testOversized(search, buckets.oversized(), buckets.hashed(), tester);
        buckets.release();
    }

    @Override
    public void listCells(SearchContext search, Budget budget, Consumer<Bounds> cells) {
        SpatialHash hash = SpatialHash.sizedFor(search.boxes());
        for (int box = 0; box < search.size(); box++) {
            budget.spend(16);
            hash.visitCells(search.boxes(), box, (column, row, entry) -> cells.accept(hash.cell(column, row)));
        }
    }

    private static void test(SearchContext search, Cell cell, PairTester tester) {
        if (cell.exceedsTestsPerBox(BVH_COST)) {
            BvhFallback.findPairs(search, cell, tester);
        } else {
            tester.testAll(cell);
        }
    }

    private static void testOversized(SearchContext search, Cell oversized, Cell hashed, PairTester tester) {
        test(search, oversized, tester);
        BvhFallback.between(search, oversized.firsts(search), hashed.seconds(search), tester);
        if (search.hasTwoLists()) {
            BvhFallback.between(search, oversized.seconds(search), hashed.firsts(search), tester);
        }
    }
}
