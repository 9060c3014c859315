package dev.hitbox.simulation.continuous;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Vec;
import dev.hitbox.query.DisjointSets;
import dev.hitbox.simulation.contact.Contact;
import dev.hitbox.simulation.contact.Island;
import dev.hitbox.simulation.world.Bodies;
import dev.hitbox.simulation.world.World;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Picks the contacts that do not bounce, and solves them together. They are those for which {@link ToiEventLoop} would
 * take an endless run of ever smaller impacts, whose limit this is. It still enforces a contact that is left out.
 */
final class RestingContacts {
    /** A body is in balance if its net force is under this fraction of its weight. */
    private static final double BALANCE = 1e-4;

    /** The speed, as a fraction of g·dt, that the solver's errors can add up to on a body that glides in balance. */
    private static final double DRIFT = 1e-3;

    /** A speed under this fraction of g·dt is rounding. */
    private static final double ROUNDING = 1e-9;

    /** Inelastic collapse: a cluster absorbs any impact within it once its size times 1 − restitution reaches this. */
    private static final double COLLAPSE = 10;

    private final Bodies bodies;
    private final RestThresholds rest;
    private final ContactFinder finder;
    private final Budget budget;

    /** The last call's changes of velocity, by their islands' contacts. A pile at rest poses the same problem again. */
    private Map<List<Contact>, List<Vec>> solutions = Map.of();

    RestingContacts(World world, RestThresholds rest) {
        this.rest = rest;
        bodies = world.bodies();
        budget = world.budget();
        finder = new ContactFinder(world, rest);
    }

    /** The contacts of a body that has {@code collapsed} all rest, whatever their speed. */
    void solve(IntPredicate collapsed) {
        List<Contact> near = finder.find();
        boolean[] packed = packed(near);
        List<Contact> resting = near.stream()
                .filter(contact -> rests(contact, packed, collapsed))
                .toList();
        Map<List<Contact>, List<Vec>> known = solutions;
        solutions = new HashMap<>();
        for (Island island : Island.of(resting, bodies.mass)) {
            List<Vec> changes = known.get(island.contacts());
            if (changes == null) {
                changes = island.solve(ROUNDING * rest.gravitySpeed(), budget);
            }
            solutions.put(island.contacts(), changes);
            apply(island, changes);
        }
    }

    private void apply(Island island, List<Vec> changes) {
        // Stopping a slow part of an island would open gaps in it, and closing those would never end.
        boolean still =
                IntStream.range(0, changes.size()).allMatch(node -> isStill(island.body(node), changes.get(node)));
        for (int node = 0; node < changes.size(); node++) {
            Vec velocity = bodies.velocity(island.body(node)).plus(changes.get(node));
            boolean stops = still || velocity.length() < ROUNDING * rest.gravitySpeed();
            bodies.setVelocity(island.body(node), stops ? Vec.ZERO : velocity);
        }
    }

    /** Whether a change of velocity leaves a body in balance, and with no speed beyond the solver's errors. */
    private boolean isStill(int i, Vec change) {
        double speed = bodies.velocity(i).plus(change).length() / rest.gravitySpeed();
        double netForce = change.plus(rest.gravityStep()).length() / rest.gravitySpeed();
        return speed < BALANCE || (speed < DRIFT && netForce < BALANCE);
    }

    private boolean rests(Contact contact, boolean[] packed, IntPredicate collapsed) {
        int a = contact.a();
        int b = contact.isStatic() ? a : contact.b();
        // This step's gravity has been added to the velocities, and it is no part of the impact.
        double added = contact.isStatic() ? rest.gravityStep().dot(contact.normal()) : 0;
        return rest.isSlow(contact.closing() - added, contact.normal())
                || (packed[a] && packed[b])
                || collapsed.test(a)
                || collapsed.test(b);
    }

    /** The bodies that lie between others in a cluster that is large enough to collapse. */
    private boolean[] packed(List<Contact> contacts) {
        DisjointSets clusters = Contact.components(contacts, bodies.count);
        var clusterSize = new int[bodies.count];
        bodies.forEachInPlay(i -> clusterSize[clusters.find(i)]++);
        var touching = new int[bodies.count];
        for (Contact contact : contacts) {
            if (!contact.isStatic()) {
                touching[contact.a()]++;
                touching[contact.b()]++;
            }
        }
        var packed = new boolean[bodies.count];
        bodies.forEachInPlay(i ->
                packed[i] = touching[i] > 1 && clusterSize[clusters.find(i)] * (1 - rest.restitution()) >= COLLAPSE);
        return packed;
    }
}
