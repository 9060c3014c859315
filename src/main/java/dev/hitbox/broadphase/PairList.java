package dev.hitbox.broadphase;

import dev.hitbox.budget.Budget;
import java.util.Arrays;
import java.util.Objects;

/** A growing list of {@link Pair pairs} whose memory is reserved in a budget. For one thread at a time. */
public final class PairList {
    private static final long[] NONE = {};

    /** Up to this many pairs, a comparison sort is quicker. */
    private static final int RADIX_SORT_THRESHOLD = 64;

    private final Budget budget;
    private long[] pairs = NONE;
    private int size;

    public PairList(Budget budget) {
        this.budget = budget;
    }

    public void add(long pair) {
        ensureCapacity(1);
        pairs[size++] = pair;
    }

    public void addAll(long[] more, int count) {
        ensureCapacity(count);
        System.arraycopy(more, 0, pairs, size, count);
        size += count;
    }

    public void addAll(PairList other) {
        addAll(other.pairs, other.size);
    }

    /** Empties the list, and keeps its memory. */
    public void clear() {
        size = 0;
    }

    public int size() {
        return size;
    }

    public long get(int i) {
        return pairs[Objects.checkIndex(i, size)];
    }

    /** Empties the list, and gives its memory back. */
    public void release() {
        budget.release((long) Long.BYTES * pairs.length);
        pairs = NONE;
        size = 0;
    }

    /** In a sorted list of distinct pairs, the position of the first that is not less than this one. */
    public int lowerBound(long pair) {
        int found = Arrays.binarySearch(pairs, 0, size, pair);
        return found < 0 ? ~found : found;
    }

    /** Orders the pairs by their first index, then by their second. */
    public void sort() {
        if (size <= RADIX_SORT_THRESHOLD) {
            Arrays.sort(pairs, 0, size);
        } else {
            PairRadixSort.sort(pairs, size, budget);
        }
    }

    private void ensureCapacity(int count) {
        if (count > pairs.length - size) {
            int capacity = Math.max(Math.addExact(size, count), size + size / 2 + 16);
            budget.reserve((long) Long.BYTES * capacity);
            int before = pairs.length;
            pairs = Arrays.copyOf(pairs, capacity);
            budget.release((long) Long.BYTES * before);
        }
    }
}
