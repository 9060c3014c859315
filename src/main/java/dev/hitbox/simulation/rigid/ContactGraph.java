package dev.hitbox.simulation.rigid;

import dev.hitbox.budget.Reservation;
import dev.hitbox.simulation.request.WarmStart.ContactForces;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps each fixture's sorted list of neighbours, and each body's of contacts, alike at both ends and paid for. */
final class ContactGraph {
    private static final int BYTES_PER_NEIGHBOURS = 16;

    private final RigidWorld world;
    private final Reservation memory;

    ContactGraph(RigidWorld world) {
        this.world = world;
        memory = world.budget.hold(0);
    }

    /** Makes two fixtures neighbours, unless they are. */
    void join(Fixture one, Fixture other) {
        if (one.addNeighbour(other)) {
            other.addNeighbour(one);
            memory.add(BYTES_PER_NEIGHBOURS);
            world.budget.spend(64 + (one.neighbours.size() + other.neighbours.size()) / 16);
        }
    }

    void part(Fixture one, Fixture other) {
        one.removeNeighbour(other);
        other.removeNeighbour(one);
        memory.add(-BYTES_PER_NEIGHBOURS);
    }

    /** Gives two fixtures, the lower id first, the forces that they bore at the end of an earlier call. */
    void restore(Fixture a, Fixture b, ContactForces forces) {
        join(b, a);
        Contact known = contactOf(a, b);
        (known == null ? add(a, b) : known).restore(forces);
    }

    /** Takes away the contacts and neighbours of a body that has been removed. */
    void removeAll(RigidBody body) {
        List.copyOf(body.contacts).forEach(this::remove);
        for (Fixture fixture : body.fixtures) {
            List.copyOf(fixture.neighbours).forEach(other -> part(fixture, other));
        }
    }

    /** The fixtures are given in the order of their ids, here and in {@link #add}. */
    @Nullable
    Contact contactOf(Fixture a, Fixture b) {
        long key = Contact.key(a, b);
        int place = place(b.body.contacts, b.body.ownContacts, key);
        return place < b.body.ownContacts && b.body.contacts.get(place).key == key ? b.body.contacts.get(place) : null;
    }

    Contact add(Fixture a, Fixture b) {
        memory.add(Contact.BYTES);
        world.budget.spend(64 + (a.body.contacts.size() + b.body.contacts.size()) / 16);
        var contact = new Contact(a, b, world.request);
        contact.b.contacts.add(place(contact.b, contact), contact);
        contact.b.ownContacts++;
        if (contact.a != world.ground) {
            contact.a.contacts.add(place(contact.a, contact), contact);
        }
        return contact;
    }

    void remove(Contact contact) {
        memory.add(-Contact.BYTES);
        contact.b.contacts.remove(place(contact.b, contact));
        contact.b.ownContacts--;
        if (contact.a != world.ground) {
            contact.a.contacts.remove(place(contact.a, contact));
        }
    }

    /** Replaces a contact by a new object with its forces. One with a dormant body may not be found again, and stays. */
    void relocate(Contact contact) {
        if (!contact.a.dormant) {
            remove(contact);
            add(contact.fixtureA, contact.fixtureB).restore(contact.forces());
        }
    }

    private static int place(RigidBody body, Contact contact) {
        return place(body.contacts, body == contact.b ? body.ownContacts : body.contacts.size(), contact.key);
    }

    /** How many of the first so many contacts have a lower key, by binary search. */
    private static int place(List<Contact> contacts, int count, long key) {
        int low = 0;
        for (int high = count; low < high; ) {
            int middle = (low + high) >>> 1;
            if (contacts.get(middle).key < key) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
