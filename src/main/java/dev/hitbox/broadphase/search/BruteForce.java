package dev.hitbox.broadphase.search;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import java.util.function.Consumer;

/**
 * The O(n²) broad phase, which tests every pair. It is the baseline for the others, and the quickest for a few boxes.
 */
public final class BruteForce implements BroadPhaseAlgorithm {
    private static final int PARALLEL_THRESHOLD = 2_000;

    @Override
    public void findPairs(SearchContext search, PairTester tester) {
        int firsts = search.hasTwoLists() ? search.secondList() : search.size();
        tester.forEach(firsts, search.size() > PARALLEL_THRESHOLD, (own, a) -> testPartners(search, a, own));
    }

    private static void testPartners(SearchContext search, int a, PairTester tester) {
        Boxes boxes = search.boxes();
        int first = Math.max(a + 1, search.secondList());
        tester.countChecks(boxes.size() - first);
        for (int b = first; b < boxes.size(); b++) {
            if (boxes.overlap(a, boxes, b)) {
                tester.report(a, b);
            }
        }
    }

    @Override
    public void listCells(SearchContext search, Budget budget, Consumer<Bounds> cells) {}
}
