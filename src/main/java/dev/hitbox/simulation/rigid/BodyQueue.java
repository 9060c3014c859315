package dev.hitbox.simulation.rigid;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** The queue of a breadth-first search over dynamic bodies. It takes each body once, and is cleared in constant time. */
final class BodyQueue {
    private final List<RigidBody> bodies = new ArrayList<>();
    private final long[] addedIn;
    private long search = 1;

    BodyQueue(RigidWorld world) {
        addedIn = new long[world.bodies.length + 1];
    }

    /** In the order in which they were added. */
    List<RigidBody> bodies() {
        return bodies;
    }

    void clear() {
        bodies.clear();
        search++;
    }

    /** Ignores the ground and kinematic bodies, since no force passes through them. */
    void add(RigidBody body) {
        if (body.isDynamic() && addedIn[body.index] != search) {
            addedIn[body.index] = search;
            bodies.add(body);
        }
    }

    /** Adds those of a body's partners in contacts and joints that pass a test. */
    void addLinked(RigidBody body, Predicate<RigidBody> test) {
        for (Contact contact : body.contacts) {
            if (contact.points > 0 && test.test(contact.other(body))) {
                add(contact.other(body));
            }
        }
        for (JointConstraint joint : body.joints) {
            if (test.test(joint.other(body))) {
                add(joint.other(body));
            }
        }
    }
}
