package dev.hitbox.broadphase.quadtree;

import dev.hitbox.broadphase.IndexRanges;
import dev.hitbox.broadphase.search.QuantizedAabb;
import dev.hitbox.budget.Budget;

/** The counting pass of a counting sort: how many boxes of each index range touch each cell of a subdivision. */
final class CellHistogram {
    private final Subdivision subdivision;
    private final int[][] counts;
    private final long[] copies;

    CellHistogram(Subdivision subdivision, long[] keys, Budget budget) {
        var ranges = new IndexRanges(keys.length);
        this.subdivision = subdivision;
        counts = new int[ranges.count()][];
        copies = new long[ranges.count()];
        ranges.forEach(budget, (range, from, to) -> {
            counts[range] = differenceArray(keys, from, to);
            copies[range] = integrate(counts[range]);
        });
    }

    long copies() {
        long total = 0;
        for (long some : copies) {
            total += some;
        }
        return total;
    }

    /** Turns the counts into each range's first position in each cell, and returns where the cells start and end. */
    int[] prefixSums() {
        return IndexRanges.prefixSums(counts, subdivision.cells());
    }

    int[] positions(int range) {
        return counts[range];
    }

    /**
     * A 2D difference array: only the corners of each box's block of cells are marked, so a box of any size costs four
     * writes and no branch. A mark past the end of a row lands on the start of the next, where it still cancels the
     * mark on its left, because the running sum carries over from row to row.
     */
    private int[] differenceArray(long[] keys, int from, int to) {
        int[] marks = new int[subdivision.cells() + subdivision.columns() + 1];
        for (int i = from; i < to; i++) {
            long key = keys[i];
            int left = subdivision.column(QuantizedAabb.minX(key));
            int right = subdivision.column(QuantizedAabb.maxX(key)) + 1;
            int top = subdivision.rowStart(QuantizedAabb.minY(key));
            int bottom = subdivision.rowStart(QuantizedAabb.maxY(key)) + subdivision.columns();
            marks[top + left]++;
            marks[top + right]--;
            marks[bottom + left]--;
            marks[bottom + right]++;
        }
        return marks;
    }

    /** Turns the difference array into counts by a 2D prefix sum, and returns their total. */
    private long integrate(int[] marks) {
        int columns = subdivision.columns();
        long total = 0;
        int running = 0;
        for (int cell = 0, cells = subdivision.cells(); cell < cells; cell++) {
            running += marks[cell];
            marks[cell] = running + (cell < columns ? 0 : marks[cell - columns]);
            total += marks[cell];
        }
        return total;
    }
}
