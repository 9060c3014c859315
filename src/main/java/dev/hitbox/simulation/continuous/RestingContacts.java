package dev.hitbox.simulation.continuous;

import dev.hitbox.geometry.Vec;
import dev.hitbox.simulation.contact.Contact;
import dev.hitbox.simulation.contact.ContactSolver;
import dev.hitbox.simulation.contact.Island;
import dev.hitbox.simulation.world.Bodies;
import dev.hitbox.simulation.world.PairLoop;
import dev.hitbox.simulation.world.World;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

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
    private final ContactSolver solver;

    RestingContacts(World world, RestThresholds rest) {
        this.rest = rest;
        bodies = world.bodies();
        finder = new ContactFinder(world, rest);
        solver = new ContactSolver(bodies, ROUNDING * rest.gravitySpeed(), world.budget());
    }

    /** The contacts of a body that has {@code collapsed} all rest, whatever their speed. */
    void solve(PairLoop pairs, IntPredicate collapsed) {
        List<Contact> near = finder.find(pairs);
        boolean[] packed = packed(near);
        List<Contact> resting = near.stream()
                .filter(contact -> rests(contact, packed, collapsed))
                .toList();
        double[] freeVx = bodies.vx.clone();
        double[] freeVy = bodies.vy.clone();
        List<Island> islands = Island.of(resting, bodies.count);
        solver.solve(islands);
        for (Island island : islands) {
            // Stopping a slow part of an island would open gaps in it, and closing those would never end.
            boolean still = Arrays.stream(island.bodies()).allMatch(i -> isStill(i, new Vec(freeVx[i], freeVy[i])));
            for (int i : island.bodies()) {
                if (still || bodies.velocity(i).length() < ROUNDING * rest.gravitySpeed()) {
                    bodies.stop(i);
                }
            }
        }
    }

    /**
     * Whether a body is in balance and has no speed beyond the solver's errors, given its velocity before the solve.
     */
    private boolean isStill(int i, Vec free) {
        double speed = bodies.velocity(i).length() / rest.gravitySpeed();
        double netForce =
                bodies.velocity(i).minus(free).plus(rest.gravityStep()).length() / rest.gravitySpeed();
        return speed < BALANCE || (speed < DRIFT && netForce < BALANCE);
    }

    private boolean rests(Contact contact, boolean[] packed, IntPredicate collapsed) {
        int a = contact.a();
        int b = contact.isStatic() ? a : contact.b();
        // This step's gravity has been added to the velocities, and it is no part of the impact.
        double added = contact.isStatic() ? rest.gravityAlong(contact.nx(), contact.ny()) : 0;
        return rest.isSlow(contact.closingSpeed(bodies) - added, contact.nx(), contact.ny())
                || (packed[a] && packed[b])
                || collapsed.test(a)
                || collapsed.test(b);
    }

    /** The bodies that lie between others in a cluster that is large enough to collapse. */
    private boolean[] packed(List<Contact> contacts) {
        var packed = new boolean[bodies.count];
        for (Island island : Island.of(contacts, bodies.count)) {
            if (island.bodies().length * (1 - rest.restitution()) >= COLLAPSE) {
                int[][] neighbours = island.adjacency();
                for (int node = 0; node < neighbours.length; node++) {
                    packed[island.bodies()[node]] = neighbours[node].length > 1;
                }
            }
        }
        return packed;
    }
}
