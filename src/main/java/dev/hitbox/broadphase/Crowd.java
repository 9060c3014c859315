package dev.hitbox.broadphase;

import dev.hitbox.guard.Budget;

/**
 * The last resort for boxes that cells of equal size cannot part, such as those spread over many orders of magnitude.
 * A {@link BoxTree} divides by count rather than by space, and so is never far from balanced.
 */
final class Crowd {
    private static final int SHARED_ABOVE = 4_000;

    private Crowd() {}

    /** Finds the pairs that a cell is to report. */
    static void findPairs(Search search, Cell cell, Tester tester) {
        if (search.hasTwoLists()) {
            across(search, cell.firsts(search), cell.seconds(search), tester);
        } else {
            among(search, cell, tester);
        }
    }

    /** Finds the pairs of an entry of one run and an entry of another, whatever their lists. */
    static void across(Search search, Cell some, Cell others, Tester tester) {
        Cell fewer = some.size() < others.size() ? some : others;
        Cell more = some.size() < others.size() ? others : some;
        if (fewer.size() == 0) {
            return;
        }
        BoxTree tree = treeOf(search, fewer, tester.budget());
        tester.forEach(more.size(), more.size() > SHARED_ABOVE, (own, i) -> {
            match(search, more.entry(i), tree, fewer, 0, own);
        });
        tree.release(tester.budget());
    }

    private static void among(Search search, Cell cell, Tester tester) {
        BoxTree tree = treeOf(search, cell, tester.budget());
        tester.forEach(cell.size(), cell.size() > SHARED_ABOVE, (own, rank) -> {
            match(search, cell.entry(tree.indexAt(rank)), tree, cell, rank + 1, own);
        });
        tree.release(tester.budget());
    }

    private static void match(Search search, int entry, BoxTree tree, Cell inTree, int fromRank, Tester tester) {
        int box = Entry.box(entry);
        tester.countChecks(tree.overlapping(search.boxes().get(box), fromRank, tester.budget(), index -> {
            int other = inTree.entry(index);
            if (Entry.meetFirstHere(entry, other)) {
                tester.report(Math.min(box, Entry.box(other)), Math.max(box, Entry.box(other)));
            }
        }));
    }

    private static BoxTree treeOf(Search search, Cell cell, Budget budget) {
        return BoxTree.of(search.boxes(), cell.size(), i -> Entry.box(cell.entry(i)), budget);
    }
}
