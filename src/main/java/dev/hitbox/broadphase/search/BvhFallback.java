package dev.hitbox.broadphase.search;

import dev.hitbox.broadphase.bvh.Bvh;
import dev.hitbox.budget.Budget;

/**
 * The last resort for boxes that cells of equal size cannot part, such as those spread over many orders of magnitude.
 * A {@link Bvh} divides by count rather than by space, and so is never far from balanced.
 */
public final class BvhFallback {
    private static final int SHARED_ABOVE = 4_000;

    private BvhFallback() {}

    /** Finds the pairs that a cell is to report. */
    public static void findPairs(SearchContext search, Cell cell, PairTester tester) {
        if (search.hasTwoLists()) {
            across(search, cell.firsts(search), cell.seconds(search), tester);
        } else {
            among(search, cell, tester);
        }
    }

    /** Finds the pairs of an entry of one run and an entry of another, whatever their lists. */
    public static void across(SearchContext search, Cell some, Cell others, PairTester tester) {
        Cell fewer = some.size() < others.size() ? some : others;
        Cell more = some.size() < others.size() ? others : some;
        if (fewer.size() == 0) {
            return;
        }
        Bvh tree = treeOf(search, fewer, tester.budget());
        tester.forEach(more.size(), more.size() > SHARED_ABOVE, (own, i) -> {
            match(search, more.entry(i), tree, fewer, 0, own);
        });
        tree.release(tester.budget());
    }

    private static void among(SearchContext search, Cell cell, PairTester tester) {
        Bvh tree = treeOf(search, cell, tester.budget());
        tester.forEach(cell.size(), cell.size() > SHARED_ABOVE, (own, rank) -> {
            match(search, cell.entry(tree.indexAt(rank)), tree, cell, rank + 1, own);
        });
        tree.release(tester.budget());
    }

    private static void match(SearchContext search, int entry, Bvh tree, Cell inTree, int fromRank, PairTester tester) {
        int box = CellEntry.box(entry);
        tester.countChecks(tree.overlapping(search.boxes().get(box), fromRank, tester.budget(), index -> {
            int other = inTree.entry(index);
            if (CellEntry.meetFirstHere(entry, other)) {
                tester.report(Math.min(box, CellEntry.box(other)), Math.max(box, CellEntry.box(other)));
            }
        }));
    }

    private static Bvh treeOf(SearchContext search, Cell cell, Budget budget) {
        return Bvh.of(search.boxes(), cell.size(), i -> CellEntry.box(cell.entry(i)), budget);
    }
}
