package dev.hitbox.broadphase.quadtree;

import dev.hitbox.broadphase.IndexRanges;
import dev.hitbox.broadphase.search.QuantizedAabb;
import dev.hitbox.budget.Budget;

/** The first half of a counting sort: how many boxes of each slice touch each cell of a layout. */
final class CellHistogram {
    private final Subdivision layout;
    private final int[][] counts;
    private final long[] copies;

    CellHistogram(Subdivision layout, long[] keys, Budget budget) {
        var slices = new IndexRanges(keys.length);
        this.layout = layout;
        counts = new int[slices.count()][];
        copies = new long[slices.count()];
        slices.forEach(budget, (slice, from, to) -> {
            counts[slice] = markCorners(keys, from, to);
            copies[slice] = sumCorners(counts[slice]);
        });
    }

    long copies() {
        long total = 0;
        for (long some : copies) {
            total += some;
        }
        return total;
    }

    /** Turns the counts into each slice's first position in each cell, and returns where the cells start and end. */
    int[] allot() {
        return IndexRanges.allot(counts, layout.cells());
    }

    int[] positions(int slice) {
        return counts[slice];
    }

    /**
     * Marks only the corners of each box's block of cells, so that a box of any size costs four steps and no branch. A
     * mark past the end of a row falls on the start of the next, where it still ends the run that its partner began.
     */
    private int[] markCorners(long[] keys, int from, int to) {
        int[] marks = new int[layout.cells() + layout.columns() + 1];
        for (int i = from; i < to; i++) {
            long key = keys[i];
            int left = layout.column(QuantizedAabb.minX(key));
            int right = layout.column(QuantizedAabb.maxX(key)) + 1;
            int top = layout.rowStart(QuantizedAabb.minY(key));
            int bottom = layout.rowStart(QuantizedAabb.maxY(key)) + layout.columns();
            marks[top + left]++;
            marks[top + right]--;
            marks[bottom + left]--;
            marks[bottom + right]++;
        }
        return marks;
    }

    /** Sums the marks along rows and down columns, which leaves the counts, and returns their total. */
    private long sumCorners(int[] marks) {
        int columns = layout.columns();
        long total = 0;
        int running = 0;
        for (int cell = 0, cells = layout.cells(); cell < cells; cell++) {
            running += marks[cell];
            marks[cell] = running + (cell < columns ? 0 : marks[cell - columns]);
            total += marks[cell];
        }
        return total;
    }
}
