package dev.hitbox.simulation.rigid.body;

import dev.hitbox.query.DisjointSets;

/** Groups of dynamic bodies that forces link, by union-find. The ground and kinematic bodies link nothing. */
public final class Islands {
    private final DisjointSets sets;

    /** Each body alone. */
    public Islands(int bodies) {
        sets = new DisjointSets(bodies);
    }

    public void reset() {
        sets.reset();
    }

    public void link(RigidBody a, RigidBody b) {
        if (a.isDynamic() && b.isDynamic()) {
            sets.union(a.index, b.index);
        }
    }

    /** The lowest index in the body's island. */
    public int of(RigidBody body) {
        return sets.find(body.index);
    }
}
