package dev.hitbox.simulation.rigid.impact;

import dev.hitbox.simulation.rigid.body.RigidBody;
import dev.hitbox.simulation.rigid.constraint.Constraints;
import java.util.Arrays;

/**
 * The constraints of each dynamic body, as linked lists in flat arrays. Contacts have their own numbers, and joints
 * those that follow.
 */
final class ConstraintGraph {
    static final int END = -1;

    private final Constraints constraints;
    private final int[] first;

    /** Constraint c has the links 2c and 2c + 1, one for each of its bodies. */
    private int[] next = new int[0];

    ConstraintGraph(Constraints constraints, int bodies) {
        this.constraints = constraints;
        first = new int[bodies];
    }

    void build() {
        int contacts = constraints.contacts.size();
        if (next.length < 2 * size()) {
            next = new int[3 * size()];
        }
        Arrays.fill(first, END);
        for (int c = 0; c < contacts; c++) {
            link(c, constraints.contacts.get(c).a(), constraints.contacts.get(c).b());
        }
        for (int j = 0; j < constraints.joints.size(); j++) {
            link(contacts + j, constraints.joints.get(j).base, constraints.joints.get(j).body);
        }
    }

    int size() {
        return constraints.contacts.size() + constraints.joints.size();
    }

    int firstLink(RigidBody body) {
        return first[body.index];
    }

    int nextLink(int link) {
        return next[link];
    }

    static int constraintOf(int link) {
        return link / 2;
    }

    private void link(int constraint, RigidBody a, RigidBody b) {
        prepend(2 * constraint, a);
        prepend(2 * constraint + 1, b);
    }

    private void prepend(int link, RigidBody body) {
        if (body.isDynamic()) {
            next[link] = first[body.index];
            first[body.index] = link;
        }
    }
}
