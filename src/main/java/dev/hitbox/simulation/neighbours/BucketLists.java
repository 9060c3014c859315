package dev.hitbox.simulation.neighbours;

import java.util.Arrays;

/** Numbered lists of indices, each index in at most one of them, with constant-time entry and exit. */
final class BucketLists {
    static final int END = -1;

    /** The indices' successors, and after those each list's first index. */
    private final int[] next;

    private final int[] previous;

    BucketLists(int indices, int lists) {
        next = new int[indices + lists];
        previous = new int[indices];
    }

    /** Must be called before the first use. */
    void clear() {
        Arrays.fill(next, previous.length, next.length, END);
    }

    int first(int list) {
        return next[previous.length + list];
    }

    int next(int index) {
        return next[index];
    }

    void add(int list, int index) {
        join(index, first(list));
        join(previous.length + list, index);
    }

    void remove(int index) {
        join(previous[index], next[index]);
    }

    private void join(int before, int after) {
        next[before] = after;
        if (after != END) {
            previous[after] = before;
        }
    }
}
