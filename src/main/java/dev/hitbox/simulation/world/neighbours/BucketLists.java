package dev.hitbox.simulation.world.neighbours;

import java.util.Arrays;

/** Intrusive doubly linked lists of indices, each index in at most one, with constant-time insertion and removal. */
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
        link(index, first(list));
        link(previous.length + list, index);
    }

    void remove(int index) {
        link(previous[index], next[index]);
    }

    private void link(int before, int after) {
        next[before] = after;
        if (after != END) {
            previous[after] = before;
        }
    }
}
