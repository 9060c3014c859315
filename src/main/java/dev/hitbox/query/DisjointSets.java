package dev.hitbox.query;

import dev.hitbox.budget.Budget;
import java.util.Arrays;

/** Union-find with path halving. A set is named by its lowest member. */
public final class DisjointSets {
    private final int[] parent;

    public DisjointSets(int size, Budget budget) {
        budget.reserve((long) Integer.BYTES * size);
        parent = new int[size];
        reset();
    }

    /** For a caller that has reserved the memory itself. */
    public DisjointSets(int size) {
        parent = new int[size];
        reset();
    }

    /** Puts each member in a set of its own. */
    public void reset() {
        Arrays.setAll(parent, i -> i);
    }

    public int find(int member) {
        int at = member;
        while (parent[at] != at) {
            parent[at] = parent[parent[at]];
            at = parent[at];
        }
        return at;
    }

    /** Returns false if the two were in one set already. */
    public boolean union(int a, int b) {
        int rootA = find(a);
        int rootB = find(b);
        parent[Math.max(rootA, rootB)] = Math.min(rootA, rootB);
        return rootA != rootB;
    }
}
