package dev.hitbox.broadphase.grid;

import dev.hitbox.broadphase.search.Cell;
import dev.hitbox.broadphase.search.CellEntry;
import dev.hitbox.broadphase.search.SearchContext;
import dev.hitbox.budget.Budget;

/** A search's boxes, counting-sorted into the buckets of a {@link SpatialHash}, apart from those too large for it. */
final class HashBuckets {
    private final SearchContext search;
    private final SpatialHash hash;
    private final Budget budget;
    private final int[] starts;
    private final int[] entries;

    /** One entry for each box: first the hashed ones, then the oversized ones, both in ascending order. */
    private final int[] bySize;

    private int hashedCount;
    private long reserved;

    HashBuckets(SearchContext search, Budget budget) {
        this.search = search;
        this.budget = budget;
        hash = SpatialHash.sizedFor(search.boxes());
        starts = reservedInts(hash.buckets() + 1);
        bySize = reservedInts(search.size());
        count();
        entries = reservedInts(starts[hash.buckets()]);
        fill();
    }

    int size() {
        return hash.buckets();
    }

    Cell get(int bucket) {
        return Cell.of(search, entries, starts[bucket], starts[bucket + 1]);
    }

    Cell hashed() {
        return Cell.of(search, bySize, 0, hashedCount);
    }

    Cell oversized() {
        return Cell.of(search, bySize, hashedCount, bySize.length);
    }

    void release() {
        budget.release(reserved);
    }

    /** Leaves each bucket's end in {@code starts}. */
    private void count() {
        for (int box = 0; box < search.size(); box++) {
            if (visitCells(box, (column, row, entry) -> starts[hash.bucket(column, row)]++)) {
                bySize[hashedCount++] = CellEntry.of(box);
            }
        }
        for (int bucket = 1; bucket < starts.length; bucket++) {
            starts[bucket] += starts[bucket - 1];
        }
    }

    /** Fills from the back, which moves each bucket's end to its start. */
    private void fill() {
        int oversized = bySize.length;
        for (int box = search.size() - 1; box >= 0; box--) {
            if (!visitCells(box, (column, row, entry) -> entries[--starts[hash.bucket(column, row)]] = entry)) {
                bySize[--oversized] = CellEntry.of(box);
            }
        }
    }

    private boolean visitCells(int box, SpatialHash.CellVisitor visitor) {
        budget.spend(16);
        return hash.visitCells(search.boxes(), box, visitor);
    }

    private int[] reservedInts(int count) {
        budget.reserve((long) Integer.BYTES * count);
        reserved += (long) Integer.BYTES * count;
        return new int[count];
    }
}
