package dev.hitbox.simulation.rigid;

import dev.hitbox.simulation.rigid.body.RigidBody;
import dev.hitbox.simulation.rigid.constraint.ContactConstraint;
import dev.hitbox.simulation.rigid.constraint.Contacts;
import java.util.Arrays;

/**
 * The stiffness that keeps tall stacks from buckling. A column is a run of bodies that each stand on just one other.
 * Soft contacts let a column bend, so a tall one would buckle under its own weight unless they are made stiffer.
 */
final class ColumnBuckling {
    /** A contact is a support if its normal is within 45 degrees of straight up. */
    private static final double UPRIGHT = Math.sqrt(0.5);

    /**
     * By Greenhill's formula, a column of n boxes buckles when n³ times a contact's sag is about 1.6 times their size.
     * This leaves a margin of 3, since it sways for long near that limit.
     */
    private static final double STABLE = 0.5;

    private static final int NONE = -1;
    private static final int SEVERAL = -2;

    private final RigidBody[] bodies;
    private final int[] support;
    private final int[] height;

    ColumnBuckling(RigidBody[] bodies) {
        this.bodies = bodies;
        support = new int[bodies.length + 1];
        height = new int[bodies.length];
    }

    /** The greatest {@link Contacts#sag} at which every column stands. */
    double allowedSag(Contacts contacts) {
        Arrays.fill(support, NONE);
        Arrays.fill(height, 0);
        for (int i = 0; i < contacts.size(); i++) {
            ContactConstraint contact = contacts.get(i);
            if (contact.points() == 2) {
                noteSupport(contact.a(), contact.b(), -contact.alongNormal(contact.b().acceleration));
                noteSupport(contact.b(), contact.a(), contact.alongNormal(contact.a().acceleration));
            }
        }
        double allowed = Double.POSITIVE_INFINITY;
        for (RigidBody body : bodies) {
            if (support[body.index] >= 0) {
                double n = heightOf(body.index);
                allowed = Math.min(allowed, STABLE * body.size / (n * n * n * body.accelerationLength));
            }
        }
        return allowed;
    }

    private void noteSupport(RigidBody lower, RigidBody upper, double pressing) {
        if (pressing > UPRIGHT * upper.accelerationLength) {
            boolean only = lower.isDynamic() && (support[upper.index] == NONE || support[upper.index] == lower.index);
            support[upper.index] = only ? lower.index : SEVERAL;
        }
    }

    /** Counts down to a body whose height is known, or to the foot, and notes the heights on the way. */
    private int heightOf(int top) {
        int above = 0;
        int foot = top;
        for (; height[foot] == 0 && support[foot] >= 0; foot = support[foot]) {
            height[foot] = 1; // Ends a cycle, which interlocked concave bodies can make.
            above++;
        }
        int total = Math.max(1, height[foot]) + above;
        for (int i = top, below = 0; below < above; i = support[i], below++) {
            height[i] = total - below;
        }
        return total;
    }
}
