package dev.hitbox.simulation.continuous;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Vec;
import dev.hitbox.simulation.world.Bodies;
import java.util.Arrays;
import java.util.Comparator;

/**
 * The last word on resting contacts, from the lowest body to the highest. Each is caught by what it stands on as if
 * that were immovable, so a stack of any height or mass holds, and is stopped if it merely creeps. Both only take
 * speed away.
 */
final class ShockPropagation {
    /** A contact supports a body if its normal is at least this near the vertical, as a cosine. */
    private static final double MIN_SUPPORT = 0.3;

    private final ContactConstraints contacts;
    private final Bodies bodies;
    private final RestThresholds rest;
    private final Budget budget;
    private final Vec down;
    private final int[] contactCount;
    private final double[] depth;

    /** Each body's first support, and each support's next, as a contact's index plus 1; 0 for none. */
    private final int[] firstSupport;

    private int[] nextSupport = {};

    ShockPropagation(ContactConstraints contacts, Bodies bodies, RestThresholds rest, Budget budget) {
        this.contacts = contacts;
        this.bodies = bodies;
        this.rest = rest;
        this.budget = budget;
        down = rest.fall().unit();
        contactCount = new int[bodies.count];
        depth = new double[bodies.count];
        firstSupport = new int[bodies.count];
    }

    void run() {
        link();
        for (int i : lowestFirst()) {
            for (int k = firstSupport[i]; k != 0; k = nextSupport[k - 1]) {
                bear(i, k - 1);
            }
            // A body with one contact may be gliding along it, whatever the pile does.
            double still = rest.creepSpeed(contactCount[i] > 1 ? rest.piles().sizeAround(i) : 1);
            if (bodies.velocity(i).length() < still) {
                bodies.stop(i);
            }
        }
    }

    private void link() {
        Arrays.fill(contactCount, 0);
        Arrays.fill(firstSupport, 0);
        if (nextSupport.length < contacts.size()) {
            nextSupport = new int[contacts.size()];
        }
        for (int k = 0; k < contacts.size(); k++) {
            contactCount[contacts.a(k)]++;
            if (contacts.b(k) != ContactConstraints.GROUND) {
                contactCount[contacts.b(k)]++;
            }
            int upper = slope(k) > 0 ? contacts.a(k) : contacts.b(k);
            if (upper != ContactConstraints.GROUND && Math.abs(slope(k)) >= MIN_SUPPORT) {
                nextSupport[k] = firstSupport[upper];
                firstSupport[upper] = k + 1;
            }
        }
    }

    private Integer[] lowestFirst() {
        budget.spend(64L * contacts.size());
        var touching = new Integer[bodies.count];
        int count = 0;
        for (int i = 0; i < bodies.count; i++) {
            if (contactCount[i] > 0) {
                depth[i] = bodies.center(i).dot(down);
                touching[count++] = i;
            }
        }
        Arrays.sort(touching, 0, count, Comparator.comparingDouble(i -> -depth[i]));
        return Arrays.copyOf(touching, count);
    }

    /**
     * Slows a body until the contact holds, but never throws it back. A lone support pushes along its normal, so that
     * the body slides off it. Several push straight up, which cannot wedge the body into another.
     */
    private void bear(int i, int k) {
        Vec toward = contactCount[i] > 1 ? down : new Vec(contacts.nx(k), contacts.ny(k)).times(Math.signum(slope(k)));
        double effect = Math.abs(contacts.nx(k) * toward.x() + contacts.ny(k) * toward.y());
        double change = Math.min(contacts.excess(k) / effect, bodies.velocity(i).dot(toward));
        if (change > 0) {
            bodies.addVelocity(i, toward.x(), toward.y(), -change);
        }
    }

    private double slope(int k) {
        return contacts.nx(k) * down.x() + contacts.ny(k) * down.y();
    }
}
