package dev.hitbox.query.separate;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.ClosestPoints;
import dev.hitbox.narrowphase.NarrowPhase;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.Relation;
import dev.hitbox.narrowphase.SignedDistance;
import dev.hitbox.narrowphase.convex.MinkowskiDifference;

/** The narrow phase for shapes that have moved, and the count of effort by which the search stops. */
final class Gaps {
    /** Beyond this many vertices, comparing hulls costs more than the outlines' indexes do. */
    private static final int MAX_HULL_VERTICES = 96;

    private static final int CONVEX_EFFORT_PER_VERTEX = 20;
    private static final int CONCAVE_EFFORT_PER_VERTEX = 300;

    private final double clearance;
    private final NarrowPhase exact;
    private final NarrowPhase callers;
    private final Budget budget;
    private long effort;

    Gaps(double clearance, Tolerance tolerance, Budget budget) {
        this.clearance = clearance;
        this.exact = new NarrowPhase(Tolerance.ROUNDING, budget);
        this.callers = new NarrowPhase(tolerance, budget);
        this.budget = budget;
    }

    /** In units of a few nanoseconds. It is counted apart from the budget, so that metering cannot change an answer. */
    long effort() {
        return effort;
    }

    void spend(long work) {
        effort += work;
        budget.spend(work);
    }

    /** Whether the answer would be wrong with these two moves, by the rule of a pairs query. */
    boolean conflict(Item a, Vec moveA, Item b, Vec moveB) {
        if (areConvex(a, b)) {
            // Only a gap within rounding of the limit needs the shapes as the caller will get them.
            double gap = between(a, b, moveB.minus(moveA)).distance();
            double magnitude = a.bounds().magnitude() + b.bounds().magnitude() + moveA.length() + moveB.length();
            if (Math.abs(gap) > 4 * (callers.tolerance().absolute() + Tolerance.ROUNDING.at(magnitude))) {
                return gap < 0;
            }
        }
        PreparedShape first = a.movedBy(moveA);
        PreparedShape second = b.movedBy(moveB);
        spend((long) CONVEX_EFFORT_PER_VERTEX * Math.min(MAX_HULL_VERTICES, a.vertexCount() + b.vertexCount()));
        if (clearance == 0) {
            return first.bounds().intersects(second.bounds())
                    && callers.relation(first, second) == Relation.OVERLAPPING;
        }
        double gap = callers.distance(first, second, clearance);
        double tolerance = callers.tolerance().between(first.bounds(), second.bounds());
        return gap <= tolerance || gap < clearance - tolerance;
    }

    /**
     * The signed distance, less the clearance, once b has moved by {@code offset} from a. Where there is room to spare
     * it may be a lower bound, along a normal that does separate the two.
     */
    SignedDistance between(Item a, Item b, Vec offset) {
        SignedDistance gap = signedDistance(a, b, offset);
        return new SignedDistance(gap.distance() - clearance, gap.normal());
    }

    static boolean areBoxes(Item a, Item b) {
        return a.kind() == Item.Kind.BOX && b.kind() == Item.Kind.BOX;
    }

    static boolean areConvex(Item a, Item b) {
        return a.kind() != Item.Kind.OUTLINE && b.kind() != Item.Kind.OUTLINE;
    }

    private SignedDistance signedDistance(Item a, Item b, Vec offset) {
        spend(16);
        if (areBoxes(a, b)) {
            return boxes(a.core(), b.core().translated(offset), a.radius() + b.radius());
        }
        boolean convex = areConvex(a, b);
        if (convex || a.vertexCount() + b.vertexCount() <= MAX_HULL_VERTICES) {
            SignedDistance hulls = hulls(a, b, offset);
            if (convex || hulls.distance() >= clearance) {
                return hulls;
            }
        }
        return outlines(a, b, offset);
    }

    private SignedDistance boxes(Bounds a, Bounds b, double radii) {
        Vec gap = a.overlap(b).negated();
        Vec side = b.center().minus(a.center());
        double signX = side.x() < 0 ? -1 : 1;
        double signY = side.y() < 0 ? -1 : 1;
        if (gap.x() > 0 && gap.y() > 0 && clearance + radii > 0) {
            return new SignedDistance(gap.length() - radii, new Vec(signX * gap.x(), signY * gap.y()).unit());
        }
        return gap.x() >= gap.y()
                ? new SignedDistance(gap.x() - radii, new Vec(signX, 0))
                : new SignedDistance(gap.y() - radii, new Vec(0, signY));
    }

    private SignedDistance hulls(Item a, Item b, Vec offset) {
        spend((long) CONVEX_EFFORT_PER_VERTEX * (a.vertexCount() + b.vertexCount()));
        double slack = Tolerance.ROUNDING.between(a.bounds(), b.bounds());
        return MinkowskiDifference.of(a.prepared().hull(), b.prepared().hull(), budget)
                .signedDistance(offset, slack, slack);
    }

    /** Moves the shape with fewer vertices, so that the other keeps its index. */
    private SignedDistance outlines(Item a, Item b, Vec offset) {
        spend((long) CONCAVE_EFFORT_PER_VERTEX * (8 + 2L * Math.min(a.vertexCount(), b.vertexCount())));
        ClosestPoints closest = a.vertexCount() < b.vertexCount()
                ? exact.closestPoints(a.movedBy(offset.negated()), b.prepared())
                : exact.closestPoints(a.prepared(), b.movedBy(offset));
        return new SignedDistance(closest.distance(), closest.normal());
    }
}
