package dev.hitbox.narrowphase;

import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.convex.Convex;
import dev.hitbox.narrowphase.convex.MinkowskiDifference;

/** Two convex shapes, compared through their Minkowski difference. */
record ConvexPairAlgorithm(Convex a, Convex b, MinkowskiDifference difference, double slack) implements PairAlgorithm {
    @Override
    public Relation relation(double tolerance) {
        return Relation.of(difference.distance(Vec.ZERO), tolerance);
    }

    @Override
    public double distance(double limit) {
        return difference.distance(Vec.ZERO);
    }

    @Override
    public ClosestPoints closestPoints(Relation relation, double tolerance) {
        double ties = relation == Relation.OVERLAPPING ? tolerance : Math.min(tolerance, slack);
        return a.closestPoints(b, Vec.ZERO, difference.signedDistance(Vec.ZERO, ties, slack), slack);
    }
}
