package dev.hitbox.simulation.rigid.body;

import java.util.Arrays;

/** Groups of dynamic bodies that forces link, by union-find. The ground and kinematic bodies link nothing. */
public final class Islands {
    private final int[] parent;

    /** Each body alone. */
    public Islands(int bodies) {
        parent = new int[bodies];
        reset();
    }

    public void reset() {
        Arrays.setAll(parent, i -> i);
    }

    public void link(RigidBody a, RigidBody b) {
        if (a.isDynamic() && b.isDynamic()) {
            int rootA = of(a);
            int rootB = of(b);
            parent[Math.max(rootA, rootB)] = Math.min(rootA, rootB);
        }
    }

    /** The lowest index in the body's island. */
    public int of(RigidBody body) {
        int i = body.index;
        while (parent[i] != i) {
            parent[i] = parent[parent[i]];
            i = parent[i];
        }
        return i;
    }
}
