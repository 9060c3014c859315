package dev.hitbox.broadphase;

import dev.hitbox.budget.Budget;

/**
 * A radix sort of pairs: a stable counting sort for each digit, the lowest first. It passes over the bits that no index
 * uses, so 100,000 boxes take three passes.
 */
final class PairRadixSort {
    /** The counts and the places being written then stay in the nearest caches. */
    private static final int WIDEST_DIGIT = 12;

    private final int secondBits;
    private final int digitBits;
    private final int passes;
    private final IndexRanges slices;
    private final Budget budget;

    private PairRadixSort(long[] pairs, int size, Budget budget) {
        long used = 1;
        for (int i = 0; i < size; i++) {
            used |= pairs[i];
        }
        secondBits = bits(Pair.second(used));
        int keyBits = bits(Pair.first(used)) + secondBits;
        passes = 1 + (keyBits - 1) / Math.min(WIDEST_DIGIT, bits(size));
        digitBits = 1 + (keyBits - 1) / passes;
        slices = new IndexRanges(size);
        this.budget = budget;
    }

    /** Sorts the first {@code size} pairs, of which there is at least one. */
    static void sort(long[] pairs, int size, Budget budget) {
        budget.reserve((long) Long.BYTES * size);
        long[] sorted = new PairRadixSort(pairs, size, budget).sort(pairs, new long[size]);
        System.arraycopy(sorted, 0, pairs, 0, size);
        budget.release((long) Long.BYTES * size);
    }

    /** Moves the pairs to and fro, and returns the array in which they end. */
    private long[] sort(long[] pairs, long[] spare) {
        for (int pass = 0; pass < passes; pass++) {
            boolean back = pass % 2 == 1;
            sortByDigit(back ? spare : pairs, back ? pairs : spare, pass * digitBits);
        }
        return passes % 2 == 1 ? spare : pairs;
    }

    private void sortByDigit(long[] source, long[] target, int shift) {
        int[][] counts = new int[slices.count()][];
        slices.forEach(budget, (slice, from, to) -> counts[slice] = count(source, from, to, shift));
        IndexRanges.allot(counts, 1 << digitBits);
        slices.forEach(budget, (slice, from, to) -> {
            int[] next = counts[slice];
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
