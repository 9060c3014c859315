package dev.hitbox.simulation.rigid;

/** An edge of the constraint graph: a pair of fixtures or a joint, through which force can pass between two bodies. */
abstract sealed class Link permits FixturePair, JointConstraint {
    /** Normals, offsets and angles are b's from a. */
    final RigidBody a;

    final RigidBody b;

    Link(RigidBody a, RigidBody b) {
        this.a = a;
        this.b = b;
    }

    RigidBody other(RigidBody end) {
        return end == a ? b : a;
    }

    /** Whether it bore a force in the last tick. */
    abstract boolean bearsForce();

    /** Whether it keeps the forces that this tick began with. Bodies in balance do, so that the next tick is the same. */
    boolean keepsForces() {
        return (b.balanced || !b.isDynamic()) && (a.balanced || !a.isDynamic()) && bearsForce();
    }
}
