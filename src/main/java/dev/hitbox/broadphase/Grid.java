package dev.hitbox.broadphase;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.guard.Budget;
import java.util.function.Consumer;

/** A uniform grid on a wrapped {@link Lattice}. Boxes too large for it are matched with the others through a tree. */
final class Grid implements Strategy {
    /** A {@link Crowd} costs about this many tests for each box. */
    private static final int TESTS_PER_CROWD = 64;

    @Override
    public void findPairs(Search search, Tester tester) {
        var buckets = new Buckets(search, tester.budget());
        boolean shared = search.size() > Slices.SHARED_ABOVE;
        tester.forEach(buckets.size(), shared, (own, bucket) -> test(search, buckets.get(bucket), own));
        matchLarge(search, buckets.large(), buckets.held(), tester);
        buckets.release();
    }

    @Override
    public void listCells(Search search, Budget budget, Consumer<Bounds> cells) {
        Lattice lattice = Lattice.suiting(search.boxes());
        for (int box = 0; box < search.size(); box++) {
            budget.spend(16);
            lattice.visitCells(search.boxes(), box, (column, row, entry) -> cells.accept(lattice.cell(column, row)));
        }
    }

    private static void test(Search search, Cell cell, Tester tester) {
        if (cell.needsMoreTestsPerBoxThan(TESTS_PER_CROWD)) {
            Crowd.findPairs(search, cell, tester);
        } else {
            tester.testAll(cell);
        }
    }

    private static void matchLarge(Search search, Cell large, Cell held, Tester tester) {
        test(search, large, tester);
        Crowd.across(search, large.firsts(search), held.seconds(search), tester);
        if (search.hasTwoLists()) {
            Crowd.across(search, large.seconds(search), held.firsts(search), tester);
        }
    }
}
