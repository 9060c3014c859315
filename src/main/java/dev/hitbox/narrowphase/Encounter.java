package dev.hitbox.narrowphase;

import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.guard.Budget;

/** Two shapes, a and b, and the way in which they are best compared. */
sealed interface Encounter permits ConvexEncounter, OutlineEncounter {
    static Encounter of(Collider a, Collider b, Budget budget) {
        double slack = Tolerance.ROUNDING.between(a.bounds(), b.bounds());
        if (a.meetsAsHull(b.hull().size()) && b.meetsAsHull(a.hull().size())) {
            return new ConvexEncounter(a.hull(), b.hull(), Difference.of(a.hull(), b.hull(), budget), slack);
        }
        return new OutlineEncounter(a, b, new OutlinePair(a.outline(), b.outline(), Vec.ZERO, slack, budget));
    }

    Relation relation(double tolerance);

    /** The gap between shapes that are separate, if it is at most {@code limit}; else something greater. */
    double distance(double limit);

    /** For shapes that have this relation at this tolerance. */
    Separation separation(Relation relation, double tolerance);
}
