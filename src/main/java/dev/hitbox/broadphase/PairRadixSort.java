package dev.hitbox.broadphase;

import dev.hitbox.budget.Budget;

/**
 * An LSD radix sort of pairs: one stable counting sort per digit, the lowest first. Bits that no index uses are
 * skipped, so 100,000 boxes take three passes.
 */
final class PairRadixSort {
    /** Keeps the histogram and the write positions in the L1 and L2 caches. */
    private static final int MAX_DIGIT_BITS = 12;

    private final int secondBits;
    private final int digitBits;
    private final int passes;
    private final IndexRanges ranges;
    private final Budget budget;

    private PairRadixSort(long[] pairs, int size, Budget budget) {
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

    /** Sorts the first {@code size} pairs, of which there is at least one. */
    static void sort(long[] pairs, int size, Budget budget) {
        budget.reserve((long) Long.BYTES * size);
        long[] sorted = new PairRadixSort(pairs, size, budget).sort(pairs, new long[size]);
        System.arraycopy(sorted, 0, pairs, 0, size);
        budget.release((long) Long.BYTES * size);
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
