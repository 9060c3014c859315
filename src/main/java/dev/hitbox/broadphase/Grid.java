package dev.hitbox.broadphase;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.guard.Budget;
import java.util.function.Consumer;

/**
 * A uniform grid on a wrapped {@link Lattice}, filled by a counting sort. Boxes too large for it share one more bucket,
 * which is matched against all the others.
 */
final class Grid implements Strategy {
    /** A {@link Crowd} costs about this many tests for each box. */
    private static final int TESTS_PER_CROWD = 64;

    private interface CellVisitor {
        void visit(long column, long row, int entry);
    }

    @Override
    public void findPairs(Search search, Tester tester) {
        Budget budget = tester.budget();
        Boxes boxes = search.boxes();
        Lattice lattice = Lattice.suiting(boxes);
        long tableBytes = Integer.BYTES * (lattice.buckets() + 1L + 2L * boxes.size());
        budget.reserve(tableBytes);
        int[] starts = new int[lattice.buckets() + 1];
        int[] held = new int[boxes.size()];
        int[] large = new int[boxes.size()];
        int heldCount = 0;
        int largeCount = 0;
        for (int box = 0; box < boxes.size(); box++) {
            if (visitCells(
                    lattice, boxes, box, budget, (column, row, entry) -> starts[lattice.bucket(column, row)]++)) {
                held[heldCount++] = Entry.of(box);
            } else {
                large[largeCount++] = Entry.of(box);
            }
        }
        for (int bucket = 1; bucket < starts.length; bucket++) {
            starts[bucket] += starts[bucket - 1];
        }
        long entryBytes = (long) Integer.BYTES * starts[lattice.buckets()];
        budget.reserve(entryBytes);
        int[] entries = new int[starts[lattice.buckets()]];
        for (int box = boxes.size() - 1; box >= 0; box--) {
            visitCells(
                    lattice,
                    boxes,
                    box,
                    budget,
                    (column, row, entry) -> entries[--starts[lattice.bucket(column, row)]] = entry);
        }
        tester.forEach(lattice.buckets(), boxes.size() > Quadtree.SHARED_ABOVE, (own, bucket) -> {
            test(search, Cell.of(search, entries, starts[bucket], starts[bucket + 1]), own);
        });
        matchLarge(search, Cell.of(search, large, 0, largeCount), Cell.of(search, held, 0, heldCount), tester);
        budget.release(tableBytes + entryBytes);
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
        Crowd.across(search, firsts(search, large), seconds(search, held), tester);
        if (search.hasTwoLists()) {
            Crowd.across(search, seconds(search, large), firsts(search, held), tester);
        }
    }

    private static Cell firsts(Search search, Cell cell) {
        return Cell.of(search, cell.entries(), cell.from(), cell.firstsEnd());
    }

    private static Cell seconds(Search search, Cell cell) {
        return Cell.of(search, cell.entries(), cell.secondsStart(), cell.to());
    }

    /** Visits the cells that a box touches, or returns false if the lattice does not hold it. */
    private static boolean visitCells(Lattice lattice, Boxes boxes, int box, Budget budget, CellVisitor visitor) {
        long left = lattice.column(boxes.minX(box));
        long top = lattice.row(boxes.minY(box));
        long columns = lattice.column(boxes.maxX(box)) - left + 1;
        long rows = lattice.row(boxes.maxY(box)) - top + 1;
        budget.spend(8);
        if (!lattice.holds(columns, rows)) {
            return false;
        }
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                int flags = (column > 0 ? Entry.LATER_COLUMN : 0) | (row > 0 ? Entry.LATER_ROW : 0);
                visitor.visit(left + column, top + row, Entry.of(box) | flags);
            }
        }
        return true;
    }

    @Override
    public void outline(Search search, Budget budget, Consumer<Bounds> cells) {
        Lattice lattice = Lattice.suiting(search.boxes());
        for (int box = 0; box < search.size(); box++) {
            visitCells(
                    lattice,
                    search.boxes(),
                    box,
                    budget,
                    (column, row, entry) -> cells.accept(lattice.cell(column, row)));
        }
    }
}
