package dev.hitbox.simulation.rigid.impact;

import dev.hitbox.simulation.rigid.constraint.ContactConstraint;

/**
 * Tells an impact from bodies that settle on each other, which neither bounce nor make events. The limit is what
 * gravity can add along the normal in a few ticks, so without gravity the slowest approach is an impact.
 *
 * @param tick the length of a full tick
 */
record ImpactThreshold(double tick) {
    private static final double TICKS_OF_FALL = 2;

    /** The share of gravity that counts across it, except between flush faces, which a pile jostles with all of it. */
    private static final double SIDEWAYS = 0.1;

    /** A movement per tick, as a share of the size, that is the solver's noise. */
    private static final double NOISE = 1e-7;

    /** Whether a point that bears no load closes fast enough for an impact. */
    boolean isImpacting(ContactConstraint contact, int point) {
        if (contact.isLoaded(point)) {
            return false;
        }
        double closing = -contact.speed(point);
        double fall = TICKS_OF_FALL * tick;
        double acceleration = Math.max(contact.a().accelerationLength, contact.b().accelerationLength);
        return closing > fall * SIDEWAYS * acceleration
                && (closing > fall * acceleration
                        || (!contact.isFlush() && closing > fall * accelerationAlongNormal(contact)))
                && closing * tick > NOISE * contact.size();
    }

    private static double accelerationAlongNormal(ContactConstraint contact) {
        return Math.max(
                Math.abs(contact.alongNormal(contact.a().acceleration)),
                Math.abs(contact.alongNormal(contact.b().acceleration)));
    }
}
