package dev.hitbox.broadphase.search;

import dev.hitbox.broadphase.bvh.Bvh;
import dev.hitbox.budget.Budget;

/**
 * Searches a cell with a {@link Bvh} when spatial subdivision cannot separate its boxes, as when they span many orders
 * of magnitude. A BVH splits by count rather than by space, so it stays balanced.
 */
public final class BvhFallback {
    private static final int PARALLEL_THRESHOLD = 4_000;

    private BvhFallback() {}

    /** Finds the pairs that a cell is to report. */
    public static void findPairs(SearchContext search, Cell cell, PairTester tester) {
        if (search.hasTwoLists()) {
            between(search, cell.firsts(search), cell.seconds(search), tester);
        } else {
            within(search, cell, tester);
        }
    }

    /** Finds the pairs of an entry of one cell and an entry of another, whatever their lists. */
    public static void between(SearchContext search, Cell some, Cell others, PairTester tester) {
        Cell fewer = some.size() < others.size() ? some : others;
        Cell more = some.size() < others.size() ? others : some;
        if (fewer.size() == 0) {
            return;
        }
        Bvh tree = treeOf(search, fewer, tester.budget());
        tester.forEach(more.size(), more.size() > PARALLEL_THRESHOLD, (own, i) -> {
            query(search, more.entry(i), tree, fewer, 0, own);
        });
        tree.release(tester.budget());
    }

    private static void within(SearchContext search, Cell cell, PairTester tester) {
        Bvh tree = treeOf(search, cell, tester.budget());
        tester.forEach(cell.size(), cell.size() > PARALLEL_THRESHOLD, (own, rank) -> {
            query(search, cell.entry(tree.indexAt(rank)), tree, cell, rank + 1, own);
        });
        tree.release(tester.budget());
    }

    private static void query(SearchContext search, int entry, Bvh tree, Cell inTree, int fromRank, PairTester tester) {
        int box = CellEntry.box(entry);
        tester.countChecks(tree.overlapping(search.boxes().get(box), fromRank, tester.budget(), index -> {
            int other = inTree.entry(index);
            if (CellEntry.isOwnerCell(entry, other)) {
                tester.report(Math.min(box, CellEntry.box(other)), Math.max(box, CellEntry.box(other)));
            }
        }));
    }

    private static Bvh treeOf(SearchContext search, Cell cell, Budget budget) {
        return Bvh.of(search.boxes(), cell.size(), i -> CellEntry.box(cell.entry(i)), budget);
    }
}
