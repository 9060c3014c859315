package dev.hitbox.simulation.world;

import java.util.Arrays;

/** A reusable list of indices. */
public final class IntList {
    private int[] items = new int[16];
    private int size;

    public int size() {
        return size;
    }

    public int get(int i) {
        return items[i];
    }

    public void add(int item) {
        if (size == items.length) {
            items = Arrays.copyOf(items, 2 * size);
        }
        items[size++] = item;
    }

    public void clear() {
        size = 0;
    }

    void sort() {
        if (size > 1) {
            Arrays.sort(items, 0, size);
        }
    }
}
