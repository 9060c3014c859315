package dev.hitbox.narrowphase;

import dev.hitbox.geometry.Vec;

/** Two convex shapes, compared through their difference. */
record ConvexEncounter(Convex a, Convex b, Difference difference, double slack) implements Encounter {
    @Override
    public Relation relation(double tolerance) {
        return Relation.of(difference.distance(Vec.ZERO), tolerance);
    }

    @Override
    public double distance(double limit) {
        return difference.distance(Vec.ZERO);
    }

    @Override
    public Separation separation(Relation relation, double tolerance) {
        double ties = relation == Relation.OVERLAPPING ? tolerance : Math.min(tolerance, slack);
        return a.facing(b, Vec.ZERO, difference.gap(Vec.ZERO, ties, slack), slack);
    }
}
