package dev.hitbox.broadphase;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Parallel;

/** The numbers below {@code size}, in runs that idle cores can take. */
public record IndexRanges(int size) {
    /** Below this many boxes, waking another thread costs more than it saves. */
    public static final int SHARED_ABOVE = 20_000;

    private static final int WHEN_SHARED = 4;

    public interface Task {
        void run(int slice, int from, int to);
    }

    public int count() {
        return size > SHARED_ABOVE ? WHEN_SHARED : 1;
    }

    /** Runs a task that takes a few nanoseconds for each number. */
    public void forEach(Budget budget, Task task) {
        budget.spend(4L * size);
        if (count() == 1) {
            task.run(0, 0, size);
        } else {
            Parallel.run(budget, count(), unused -> slice -> task.run(slice, start(slice), start(slice + 1)));
        }
    }

    /**
     * The middle of a stable counting sort: turns each slice's counts into its first position in each bucket.
     *
     * @return where each bucket starts, and then where the last ends
     */
    public static int[] allot(int[][] countsOfSlices, int buckets) {
        int[] starts = new int[buckets + 1];
        int position = 0;
        for (int bucket = 0; bucket < buckets; bucket++) {
            for (int[] counts : countsOfSlices) {
                int count = counts[bucket];
                counts[bucket] = position;
                position += count;
            }
            starts[bucket + 1] = position;
        }
        return starts;
    }

    private int start(int slice) {
        return (int) ((long) size * slice / count());
    }
}
