package dev.hitbox.broadphase;

import dev.hitbox.guard.Budget;
import java.util.Arrays;

/** Sorts pairs by counting on the leading bits of the first index, then by comparing within each bucket. */
final class PairSort {
    private PairSort() {}

    static void sort(long[] pairs, int size, Budget budget) {
        long largest = 0;
        for (int i = 0; i < size; i++) {
            largest = Math.max(largest, pairs[i]);
        }
        int shift = Math.max(0, Long.numberOfLeadingZeros(size) - Long.numberOfLeadingZeros(largest) + 1);
        int buckets = (int) (largest >>> shift) + 1;
        long bytes = (long) Long.BYTES * size + Integer.BYTES * (buckets + 1L);
        budget.reserve(bytes);
        long[] copy = Arrays.copyOf(pairs, size);
        int[] next = new int[buckets + 1];
        for (long pair : copy) {
            next[(int) (pair >>> shift) + 1]++;
        }
        for (int b = 0; b < buckets; b++) {
            next[b + 1] += next[b];
        }
        for (long pair : copy) {
            pairs[next[(int) (pair >>> shift)]++] = pair;
        }
        for (int bucket = 0, from = 0; bucket < buckets; from = next[bucket++]) {
            budget.spend(1 + 8L * (next[bucket] - from));
            Arrays.sort(pairs, from, next[bucket]);
        }
        budget.release(bytes);
    }
}
