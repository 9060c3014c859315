package dev.hitbox.simulation.continuous;

import java.util.Arrays;

/** The groups of bodies that touch each other, directly or through others: a union-find. */
final class Islands {
    /** A body's parent or, for a root, minus the size of its pile. */
    private final int[] parent;

    Islands(int bodies) {
        parent = new int[bodies];
        Arrays.fill(parent, -1);
    }

    /** Makes each body a pile of its own. */
    void reset() {
        Arrays.fill(parent, -1);
    }

    void join(int a, int b) {
        int rootA = root(a);
        int rootB = root(b);
        if (rootA != rootB) {
            int larger = parent[rootA] <= parent[rootB] ? rootA : rootB;
            int smaller = larger == rootA ? rootB : rootA;
            parent[larger] += parent[smaller];
            parent[smaller] = larger;
        }
    }

    int sizeAround(int body) {
        return -parent[root(body)];
    }

    private int root(int body) {
        int root = body;
        while (parent[root] >= 0) {
            root = parent[root];
        }
        return root;
    }
}
