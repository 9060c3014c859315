package dev.hitbox.narrowphase;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.EdgeBvh;
import dev.hitbox.geometry.Effort;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.convex.Convex;
import dev.hitbox.narrowphase.convex.MinkowskiDifference;
import dev.hitbox.narrowphase.outline.OutlinePair;
import dev.hitbox.narrowphase.outline.OutlineRelate;
import dev.hitbox.narrowphase.penetration.Convolution;
import dev.hitbox.narrowphase.penetration.OutlinePairs;
import dev.hitbox.narrowphase.penetration.PenetrationSolver;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Compares two shapes, a and b, by the method that suits them: as convex shapes, as outlines or as compounds. */
sealed interface PairAlgorithm {
    static PairAlgorithm of(PreparedShape a, PreparedShape b, Budget budget) {
        return of(
                a.simplified(budget), b.simplified(budget), Tolerance.ROUNDING.between(a.bounds(), b.bounds()), budget);
    }

    static PairAlgorithm of(PreparedShape a, PreparedShape b, double slack, Budget budget) {
        if (a.isCompound() || b.isCompound()) {
            return new OfCompounds(a, b, budget);
        }

        Convex convexA = a.asConvex();
        Convex convexB = convexA == null ? null : b.asConvex();
        if (convexA != null
                && convexB != null
                && PreparedShape.suitsLinearScan(convexA, convexB.size())
                && PreparedShape.suitsLinearScan(convexB, convexA.size())) {
            return new OfConvex(convexA, convexB, MinkowskiDifference.of(convexA, convexB, budget), slack);
        }
        return new OfOutlines(a, b, new OutlinePair(a.outline(), b.outline(), Vec.ZERO, slack, new Effort(budget)));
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

    /** Two convex shapes, compared through their Minkowski difference. */
    record OfConvex(Convex a, Convex b, MinkowskiDifference difference, double slack) implements PairAlgorithm {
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

    /** Two shapes of which one is concave or has very many vertices, compared edge by edge. */
    record OfOutlines(PreparedShape a, PreparedShape b, OutlinePair outlines) implements PairAlgorithm {
        @Override
        public Relation relation(double tolerance) {
            var relate = new OutlineRelate(outlines, tolerance);
            return relate.isChainCrossing() && isUndoneWithin(tolerance) ? Relation.TOUCHING : relate.relation();
        }

        @Override
        public boolean meet(double tolerance) {
            double reach = outlines.radius() + tolerance + outlines.slack();
            return outlines.searchPairs(
                                    reach,
                                    (i, j, limit) ->
                                            outlines.signedDistance(i, j, limit) - outlines.radius() <= tolerance
                                                    ? EdgeBvh.STOP
                                                    : limit)
                            == EdgeBvh.STOP
                    || outlines.eitherEnclosesVertex();
        }

        /** Chains that change sides near a vertex have no pair of edges that tells by how far. */
        private boolean isUndoneWithin(double tolerance) {
            return tolerance > outlines.slack()
                    && new PenetrationSolver(OutlinePairs.of(outlines), 0).shortestUpTo(tolerance) != null;
        }

        @Override
        public double distance(double limit) {
            return outlines.coreDistance(limit + outlines.radius() + outlines.slack()) - outlines.radius();
        }

        @Override
        public ClosestPoints closestPoints(Relation relation, double tolerance) {
            return switch (relation) {
                case SEPARATE -> closestPoints(outlines, true, Double.POSITIVE_INFINITY);
                case TOUCHING -> touchingPoints(outlines, tolerance);
                case OVERLAPPING -> penetration(a, b, OutlinePairs.of(outlines), tolerance, outlines::moved);
            };
        }

        /** {@code touchingAfter} gives the pair of outlines that touch once b has been pushed, moved by that push. */
        static ClosestPoints penetration(
                PreparedShape a,
                PreparedShape b,
                OutlinePairs pairs,
                double tolerance,
                Function<Vec, OutlinePair> touchingAfter) {
            var search = new PenetrationSolver(pairs, tolerance);
            Vec push = search.breakTies(search.shortestWithin(a.hull(), b.hull()));
            ClosestPoints freed = touchingPoints(touchingAfter.apply(push), 0);
            Vec normal = push.isZero() ? freed.normal() : push.unit();
            return new ClosestPoints(
                    -push.length(), normal, freed.pointA(), freed.pointA().minus(push));
        }

        private static ClosestPoints touchingPoints(OutlinePair pair, double tolerance) {
            boolean coresApart = tolerance > pair.slack() ? pair.coresAreApart() : pair.radius() > pair.slack();
            return closestPoints(pair, coresApart, Math.max(tolerance, pair.slack()));
        }

        /** A line that threads the point where two rings meet is on no convolution segment. */
        private static ClosestPoints closestPoints(OutlinePair pair, boolean coresApart, double within) {
            ClosestPoints onConvolution = Convolution.closestPoints(pair, coresApart, within);
            return onConvolution != null ? onConvolution : betweenNearestEdges(pair);
        }

        private static ClosestPoints betweenNearestEdges(OutlinePair pair) {
            var nearest = new int[2];
            pair.searchPairs(Double.POSITIVE_INFINITY, (i, j, limit) -> {
                double distance = Math.abs(pair.signedDistance(i, j, limit));
                if (distance < limit) {
                    nearest[0] = i;
                    nearest[1] = j;
                }
                return Math.min(distance, limit);
            });
            Convex mine = pair.a().piece(nearest[0]);
            Convex theirs = pair.b().piece(nearest[1]);
            SignedDistance gap =
                    MinkowskiDifference.of(mine, theirs, pair.effort()).signedDistance(pair.offset(), 0, pair.slack());
            return mine.closestPoints(theirs, pair.offset(), gap, pair.slack());
        }
    }

    /**
     * Two shapes of which one is a compound, compared component by component through their BVHs. Components have no
     * seams, so the unions overlap just where two components do.
     */
    final class OfCompounds implements PairAlgorithm {
        private final PreparedShape a;
        private final PreparedShape b;
        private final OutlinePairs.Indexed pairs;

        OfCompounds(PreparedShape a, PreparedShape b, Budget budget) {
            this.a = a;
            this.b = b;
            pairs = new OutlinePairs.Indexed(
                    a.components(budget), b.components(budget), a.bounds().union(b.bounds()), new Effort(budget));
        }

        @Override
        public Relation relation(double tolerance) {
            boolean[] touch = {false};
            double end = search(Vec.ZERO, tolerance + pairs.slack(), (i, j, limit) -> {
                Relation relation = between(i, j).relation(tolerance);
                touch[0] |= relation == Relation.TOUCHING;
                return relation == Relation.OVERLAPPING ? EdgeBvh.STOP : limit;
            });
            if (end == EdgeBvh.STOP) {
                return Relation.OVERLAPPING;
            }
            return touch[0] ? Relation.TOUCHING : Relation.SEPARATE;
        }

        @Override
        public boolean meet(double tolerance) {
            return search(
                            Vec.ZERO,
                            tolerance + pairs.slack(),
                            (i, j, limit) -> between(i, j).meet(tolerance) ? EdgeBvh.STOP : limit)
                    == EdgeBvh.STOP;
        }

        @Override
        public double distance(double limit) {
            return search(
                    Vec.ZERO,
                    Math.nextUp(limit + pairs.slack()),
                    (i, j, nearest) -> Math.min(nearest, between(i, j).distance(nearest)));
        }

        @Override
        public ClosestPoints closestPoints(Relation relation, double tolerance) {
            if (relation == Relation.OVERLAPPING) {
                return OfOutlines.penetration(a, b, pairs, tolerance, this::touchingAfter);
            }
            var best = new @Nullable ClosestPoints[1];
            double reach = relation == Relation.TOUCHING ? tolerance : distance(Double.POSITIVE_INFINITY);
            search(Vec.ZERO, reach + pairs.slack(), (i, j, limit) -> {
                PairAlgorithm pair = between(i, j);
                if (pair.relation(tolerance) == relation
                        && (relation == Relation.TOUCHING || pair.distance(limit) <= limit)) {
                    best[0] = nearer(best[0], pair.closestPoints(relation, tolerance));
                }
                return limit;
            });
            return Objects.requireNonNull(best[0], "The empty shape has no closest points.");
        }

        private ClosestPoints nearer(@Nullable ClosestPoints best, ClosestPoints other) {
            if (best == null) {
                return other;
            }
            double gain = best.distance() - other.distance();
            return gain > pairs.slack()
                            || (gain >= -pairs.slack() && SignedDistance.precedes(other.normal(), best.normal()))
                    ? other
                    : best;
        }

        private OutlinePair touchingAfter(Vec push) {
            var nearest = new int[2];
            search(push, Double.POSITIVE_INFINITY, (i, j, limit) -> {
                OutlinePair pair = pairs.pair(i, j).moved(push);
                double gap = Math.max(0, pair.coreDistance(limit + pair.radius()) - pair.radius());
                if (gap >= limit) {
                    return limit;
                }
                nearest[0] = i;
                nearest[1] = j;
                return gap == 0 ? EdgeBvh.STOP : gap;
            });
            return pairs.pair(nearest[0], nearest[1]).moved(push);
        }

        private double search(Vec offset, double limit, EdgeBvh.PairVisitor visitor) {
            return pairs.a().searchPairs(pairs.b(), offset, limit, pairs.effort(), visitor);
        }

        private PairAlgorithm between(int i, int j) {
            return PairAlgorithm.of(
                    pairs.a().get(i),
                    pairs.b().get(j),
                    pairs.slack(),
                    pairs.effort().budget());
        }
    }
}
