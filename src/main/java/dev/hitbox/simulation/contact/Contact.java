package dev.hitbox.simulation.contact;

import dev.hitbox.geometry.Vec;
import dev.hitbox.query.DisjointSets;
import java.util.List;

/**
 * A non-penetration constraint: a limit on the speed at which body a closes on b.
 *
 * @param b another body, or {@link #STATIC}
 * @param normal the unit vector from a to b
 * @param closing the speed before the solve
 * @param maxClosing 0 or, for a speculative contact, the speed that just takes up the gap in one step
 */
public record Contact(int a, int b, Vec normal, double closing, double maxClosing) {
    /** Stands for a wall or an obstacle. */
    public static final int STATIC = -1;

    public boolean isStatic() {
        return b == STATIC;
    }

    /** The sets of bodies that contacts connect. Static geometry connects nothing. */
    public static DisjointSets components(List<Contact> contacts, int bodyCount) {
        var sets = new DisjointSets(bodyCount);
        contacts.forEach(contact -> sets.union(contact.a, contact.isStatic() ? contact.a : contact.b));
        return sets;
    }
}
