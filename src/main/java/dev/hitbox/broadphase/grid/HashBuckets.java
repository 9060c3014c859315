package dev.hitbox.broadphase.grid;

import dev.hitbox.broadphase.search.Cell;
import dev.hitbox.broadphase.search.CellEntry;
import dev.hitbox.broadphase.search.SearchContext;
import dev.hitbox.budget.Budget;

/** A search's boxes, counting-sorted into the buckets of a {@link SpatialHash}, apart from those too large for it. */
final class HashBuckets {
    private final SearchContext search;
    private final SpatialHash lattice;
    private final Budget budget;
    private final int[] starts;
    private final int[] entries;

    /** One entry for each box: first those that the lattice holds, then the large ones, both in ascending order. */
    private final int[] bySize;

    private int heldCount;
    private long reserved;

    HashBuckets(SearchContext search, Budget budget) {
        this.search = search;
        this.budget = budget;
        lattice = SpatialHash.suiting(search.boxes());
        starts = reservedInts(lattice.buckets() + 1);
        bySize = reservedInts(search.size());
        count();
        entries = reservedInts(starts[lattice.buckets()]);
        fill();
    }

    int size() {
        return lattice.buckets();
    }

    Cell get(int bucket) {
        return Cell.of(search, entries, starts[bucket], starts[bucket + 1]);
    }

    Cell held() {
        return Cell.of(search, bySize, 0, heldCount);
    }

    Cell large() {
        return Cell.of(search, bySize, heldCount, bySize.length);
    }

    void release() {
        budget.release(reserved);
    }

    /** Leaves each bucket's end in {@code starts}. */
    private void count() {
        for (int box = 0; box < search.size(); box++) {
            if (visitCells(box, (column, row, entry) -> starts[lattice.bucket(column, row)]++)) {
                bySize[heldCount++] = CellEntry.of(box);
            }
        }
        for (int bucket = 1; bucket < starts.length; bucket++) {
            starts[bucket] += starts[bucket - 1];
        }
    }

    /** Fills from the back, which moves each bucket's end to its start. */
    private void fill() {
        int large = bySize.length;
        for (int box = search.size() - 1; box >= 0; box--) {
            if (!visitCells(box, (column, row, entry) -> entries[--starts[lattice.bucket(column, row)]] = entry)) {
                bySize[--large] = CellEntry.of(box);
            }
        }
    }

    private boolean visitCells(int box, SpatialHash.CellVisitor visitor) {
        budget.spend(16);
        return lattice.visitCells(search.boxes(), box, visitor);
    }

    private int[] reservedInts(int count) {
        budget.reserve((long) Integer.BYTES * count);
        reserved += (long) Integer.BYTES * count;
        return new int[count];
    }
}
