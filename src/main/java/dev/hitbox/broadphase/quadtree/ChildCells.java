package dev.hitbox.broadphase.quadtree;

import dev.hitbox.broadphase.IndexRanges;
import dev.hitbox.broadphase.search.Cell;
import dev.hitbox.broadphase.search.CellEntry;
import dev.hitbox.broadphase.search.SearchContext;
import dev.hitbox.budget.Budget;

/**
 * The scatter pass of a counting sort: a cell's entries and keys, copied in order into every child that they touch.
 */
final class ChildCells {
    private static final int BYTES_PER_COPY = Long.BYTES + Integer.BYTES;

    private final Subdivision subdivision;
    private final long bytes;
    private final int[] starts;
    private final int[] entries;
    private final long[] keys;

    ChildCells(Cell parent, long[] parentKeys, Subdivision subdivision, CellHistogram histogram, Budget budget) {
        this.subdivision = subdivision;
        bytes = BYTES_PER_COPY * histogram.copies() + (long) Integer.BYTES * subdivision.cells();
        budget.reserve(bytes);
        starts = histogram.prefixSums();
        entries = new int[starts[subdivision.cells()]];
        keys = new long[entries.length];
        new IndexRanges(parent.size())
                .forEach(
                        budget, (range, from, to) -> scatter(parent, parentKeys, from, to, histogram.positions(range)));
    }

    Subdivision subdivision() {
        return subdivision;
    }

    Cell get(SearchContext search, int child) {
        return Cell.of(search, entries, starts[child], starts[child + 1]);
    }

    long[] keys() {
        return keys;
    }

    /** The number of pairs that brute force would test in all children. */
    long pairs(SearchContext search) {
        long pairs = 0;
        for (int child = 0; child < subdivision.cells(); child++) {
            pairs += get(search, child).pairs();
        }
        return pairs;
    }

    void release(Budget budget) {
        budget.release(bytes);
    }

    private void scatter(Cell parent, long[] parentKeys, int from, int to, int[] next) {
        for (int i = from; i < to; i++) {
            long key = parentKeys[i];
            int first = subdivision.firstCell(key);
            int last = subdivision.lastCell(key);
            put(next[first]++, key, parent.entry(i));
            if (first != last) {
                copy(key, parent.entry(i), first, last, next);
            }
        }
    }

    /** Puts a box in the rest of the block of cells from {@code first} to {@code last}. */
    private void copy(long key, int entry, int first, int last, int[] next) {
        int width = (last - first) & (subdivision.columns() - 1);
        int column = 0;
        int rowStart = first;
        do {
            boolean wraps = column == width;
            column = wraps ? 0 : column + 1;
            rowStart += wraps ? subdivision.columns() : 0;
            put(next[rowStart + column]++, key, entry | CellEntry.flags(column, rowStart - first));
        } while (rowStart + column != last);
    }

    private void put(int position, long key, int entry) {
        keys[position] = key;
        entries[position] = entry;
    }
}
