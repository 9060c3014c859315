package dev.hitbox.simulation;

import java.util.Arrays;

/** A reusable list of indices. */
final class IntList {
    private int[] items = new int[16];
    private int size;

    int size() {
        return size;
    }

    int get(int i) {
        return items[i];
    }

    void add(int item) {
        if (size == items.length) {
            items = Arrays.copyOf(items, 2 * size);
        }
        items[size++] = item;
    }

    void clear() {
        size = 0;
    }

    void sort() {
        if (size > 1) {
            Arrays.sort(items, 0, size);
        }
    }
}
