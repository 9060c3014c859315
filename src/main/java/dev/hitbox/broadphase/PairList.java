package dev.hitbox.broadphase;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Reservation;
import java.util.Arrays;
import java.util.Objects;

/** A growing list of {@link Pair pairs} whose memory is reserved in a budget. For one thread at a time. */
public final class PairList implements AutoCloseable {
    private static final long[] NONE = {};

    /** Up to this many pairs, a comparison sort is quicker. */
    private static final int RADIX_SORT_THRESHOLD = 64;

    private final Budget budget;
    private final Reservation held;
    private long[] pairs = NONE;
    private int size;

    public PairList(Budget budget) {
        this.budget = budget;
        held = budget.hold(0);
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
    @Override
    public void close() {
        held.close();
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
            try (var spare = budget.hold((long) Long.BYTES * size)) {
                long[] sorted = new RadixSort(pairs, size, budget).sort(pairs, new long[size]);
                System.arraycopy(sorted, 0, pairs, 0, size);
            }
        }
    }

    private void ensureCapacity(int count) {
        if (count > pairs.length - size) {
            int capacity = Math.max(Math.addExact(size, count), size + size / 2 + 16);
            held.add((long) Long.BYTES * capacity);
            pairs = Arrays.copyOf(pairs, capacity);
            held.resize((long) Long.BYTES * capacity);
        }
    }

    /**
     * An LSD radix sort of pairs: one stable counting sort per digit, the lowest first. Bits that no index uses are
     * skipped, so 100,000 boxes take three passes.
     */
    private static final class RadixSort {
        /** Keeps the histogram and the write positions in the L1 and L2 caches. */
        private static final int MAX_DIGIT_BITS = 12;

        private final int secondBits;
        private final int digitBits;
        private final int passes;
        private final IndexRanges ranges;
        private final Budget budget;

        private RadixSort(long[] pairs, int size, Budget budget) {
            long used = 1;
            for (int i = 0; i < size; i++) {
                used |= pairs[i];
            }
            secondBits = bits(Pair.second(used));
            int keyBits = bits(Pair.first(used)) + secondBits;
            passes = 1 + (keyBits - 1) / Math.min(MAX_DIGIT_BITS, bits(size));
            digitBits = 1 + (keyBits - 1) / passes;
            ranges = new IndexRanges(size);
            this.budget = budget;
        }

        /** Alternates between the two buffers, and returns the one that holds the result. */
        private long[] sort(long[] pairs, long[] spare) {
            for (int pass = 0; pass < passes; pass++) {
                boolean back = pass % 2 == 1;
                sortByDigit(back ? spare : pairs, back ? pairs : spare, pass * digitBits);
            }
            return passes % 2 == 1 ? spare : pairs;
        }

        private void sortByDigit(long[] source, long[] target, int shift) {
            int[][] counts = new int[ranges.count()][];
            ranges.forEach(budget, (range, from, to) -> counts[range] = count(source, from, to, shift));
            IndexRanges.prefixSums(counts, 1 << digitBits);
            ranges.forEach(budget, (range, from, to) -> {
                int[] next = counts[range];
                for (int i = from; i < to; i++) {
                    target[next[digit(source[i], shift)]++] = source[i];
                }
            });
        }

        private int[] count(long[] pairs, int from, int to, int shift) {
            int[] counts = new int[1 << digitBits];
            for (int i = from; i < to; i++) {
                counts[digit(pairs[i], shift)]++;
            }
            return counts;
        }

        private int digit(long pair, int shift) {
            long key = ((long) Pair.first(pair) << secondBits) | Pair.second(pair);
            return (int) (key >>> shift) & ((1 << digitBits) - 1);
        }

        private static int bits(int value) {
            return Integer.SIZE - Integer.numberOfLeadingZeros(value);
        }
    }
}
