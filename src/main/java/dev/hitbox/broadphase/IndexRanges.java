package dev.hitbox.broadphase;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Parallel;

/** A parallel for loop: the indices below {@code size}, split into contiguous ranges that idle cores can take. */
record IndexRanges(int size) {

    private static final int PARALLEL_RANGES = 4;

    interface Task {
        void run(int range, int from, int to);
    }

    int count() {
        return size > BroadPhase.PARALLEL_THRESHOLD ? PARALLEL_RANGES : 1;
    }

    /** Runs a task that takes a few nanoseconds for each number. */
    void forEach(Budget budget, Task task) {
        budget.spend(4L * size);
        if (count() == 1) {
            task.run(0, 0, size);
        } else {
            Parallel.run(budget, count(), unused -> range -> task.run(range, start(range), start(range + 1)));
        }
    }

    /**
     * The prefix-sum pass of a parallel, stable counting sort: turns each range's counts into its first position in
     * each bucket.
     *
     * @return where each bucket starts, and then where the last ends
     */
    static int[] prefixSums(int[][] countsByRange, int buckets) {
        int[] starts = new int[buckets + 1];
        int position = 0;
        for (int bucket = 0; bucket < buckets; bucket++) {
            for (int[] counts : countsByRange) {
                int count = counts[bucket];
                counts[bucket] = position;
                position += count;
            }
            starts[bucket + 1] = position;
        }
        return starts;
    }

    private int start(int range) {
        return (int) ((long) size * range / count());
    }
}
