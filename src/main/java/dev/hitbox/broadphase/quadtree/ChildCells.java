package dev.hitbox.broadphase.quadtree;

import dev.hitbox.broadphase.IndexRanges;
import dev.hitbox.broadphase.search.Cell;
import dev.hitbox.broadphase.search.CellEntry;
import dev.hitbox.broadphase.search.SearchContext;
import dev.hitbox.budget.Budget;

/** A cell's entries and their keys, copied into every part of a layout that they touch. Their order is kept. */
final class ChildCells {
    private static final int BYTES_PER_COPY = Long.BYTES + Integer.BYTES;

    private final Subdivision layout;
    private final long bytes;
    private final int[] starts;
    private final int[] entries;
    private final long[] keys;

    ChildCells(Cell whole, long[] wholeKeys, Subdivision layout, CellHistogram tally, Budget budget) {
        this.layout = layout;
        bytes = BYTES_PER_COPY * tally.copies() + (long) Integer.BYTES * layout.cells();
        budget.reserve(bytes);
        starts = tally.allot();
        entries = new int[starts[layout.cells()]];
        keys = new long[entries.length];
        new IndexRanges(whole.size())
                .forEach(budget, (slice, from, to) -> scatter(whole, wholeKeys, from, to, tally.positions(slice)));
    }

    Subdivision layout() {
        return layout;
    }

    Cell get(SearchContext search, int part) {
        return Cell.of(search, entries, starts[part], starts[part + 1]);
    }

    long[] keys() {
        return keys;
    }

    /** The tests that plain loops would make in all parts. */
    long pairs(SearchContext search) {
        long pairs = 0;
        for (int part = 0; part < layout.cells(); part++) {
            pairs += get(search, part).pairs();
        }
        return pairs;
    }

    void release(Budget budget) {
        budget.release(bytes);
    }

    private void scatter(Cell whole, long[] wholeKeys, int from, int to, int[] next) {
        for (int i = from; i < to; i++) {
            long key = wholeKeys[i];
            int first = layout.firstCell(key);
            int last = layout.lastCell(key);
            put(next[first]++, key, whole.entry(i));
            if (first != last) {
                copy(key, whole.entry(i), first, last, next);
            }
        }
    }

    /** Puts a box in the rest of the block of cells from {@code first} to {@code last}. */
    private void copy(long key, int entry, int first, int last, int[] next) {
        int width = (last - first) & (layout.columns() - 1);
        int column = 0;
        int rowStart = first;
        do {
            boolean wraps = column == width;
            column = wraps ? 0 : column + 1;
            rowStart += wraps ? layout.columns() : 0;
            put(next[rowStart + column]++, key, entry | CellEntry.flags(column, rowStart - first));
        } while (rowStart + column != last);
    }

    private void put(int position, long key, int entry) {
        keys[position] = key;
        entries[position] = entry;
    }
}
