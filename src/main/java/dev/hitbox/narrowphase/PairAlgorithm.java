package dev.hitbox.narrowphase;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Effort;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.convex.Convex;
import dev.hitbox.narrowphase.convex.MinkowskiDifference;
import dev.hitbox.narrowphase.outline.OutlinePair;

/** The collision algorithm that suits two shapes, a and b. */
sealed interface PairAlgorithm permits ConvexPairAlgorithm, OutlinePairAlgorithm, CompoundPairAlgorithm {
    static PairAlgorithm of(PreparedShape a, PreparedShape b, Budget budget) {
        return of(
                a.simplified(budget), b.simplified(budget), Tolerance.ROUNDING.between(a.bounds(), b.bounds()), budget);
    }

    static PairAlgorithm of(PreparedShape a, PreparedShape b, double slack, Budget budget) {
        if (a.isCompound() || b.isCompound()) {
            return new CompoundPairAlgorithm(a, b, budget);
        }
        Convex convexA = a.asConvex();
        Convex convexB = convexA == null ? null : b.asConvex();
        if (convexA != null
                && convexB != null
                && PreparedShape.suitsLinearScan(convexA, convexB.size())
                && PreparedShape.suitsLinearScan(convexB, convexA.size())) {
            return new ConvexPairAlgorithm(convexA, convexB, MinkowskiDifference.of(convexA, convexB, budget), slack);
        }
        return new OutlinePairAlgorithm(
                a, b, new OutlinePair(a.outline(), b.outline(), Vec.ZERO, slack, new Effort(budget)));
    }

    Relation relation(double tolerance);

    /** Whether they touch or overlap, which may be known long before which of the two. */
    default boolean meet(double tolerance) {
        return relation(tolerance) != Relation.SEPARATE;
    }

    /** The gap between shapes that are separate, if it is at most {@code limit}; else something greater. */
    double distance(double limit);

    /** For shapes that have this relation at this tolerance. */
    ClosestPoints closestPoints(Relation relation, double tolerance);
}
