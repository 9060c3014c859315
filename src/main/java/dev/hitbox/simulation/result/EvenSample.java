package dev.hitbox.simulation.result;

import java.util.ArrayList;
import java.util.List;

/**
 * Keeps an item for every so many steps of a run, from step 0. A run until rest has no known length, so whenever there
 * are too many items, every other one is dropped and the stride doubles.
 */
public final class EvenSample<T> {
    private final int maxIntervals;
    private final List<T> items = new ArrayList<>();
    private int stride;

    /** Samples a run that is certain to take {@code leastSteps} steps. */
    public EvenSample(int leastSteps, int maxIntervals) {
        this.maxIntervals = maxIntervals;
        this.stride = 1 + Math.max(0, leastSteps - 1) / maxIntervals;
    }

    public boolean wants(int step) {
        return step % stride == 0;
    }

    /** Takes the item of the next step that is wanted. */
    public void add(T item) {
        items.add(item);
        if (items.size() > maxIntervals + 1) {
            int kept = (items.size() + 1) / 2;
            for (int i = 1; i < kept; i++) {
                items.set(i, items.get(2 * i));
            }
            items.subList(kept, items.size()).clear();
            stride *= 2;
        }
    }

    public int size() {
        return items.size();
    }

    /** The sample of a run that has ended, with the item of its last step whether or not that was wanted. */
    public List<T> endingWith(int lastStep, T last) {
        if (!wants(lastStep)) {
            items.add(last);
        }
        return items;
    }
}
