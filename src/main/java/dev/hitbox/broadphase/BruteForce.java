package dev.hitbox.broadphase;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.guard.Budget;
import java.util.function.Consumer;

/** Tests every pair. It is the yardstick for the others, and the quickest way for a handful of boxes. */
final class BruteForce implements Strategy {
    private static final int SHARED_ABOVE = 2_000;

    @Override
    public void findPairs(Search search, Tester tester) {
        int firsts = search.hasTwoLists() ? search.secondList() : search.size();
        tester.forEach(firsts, search.size() > SHARED_ABOVE, (own, a) -> testPartners(search, a, own));
    }

    private static void testPartners(Search search, int a, Tester tester) {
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
    public void listCells(Search search, Budget budget, Consumer<Bounds> cells) {}
}
