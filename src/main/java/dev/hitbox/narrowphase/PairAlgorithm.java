package dev.hitbox.narrowphase;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.EdgeBvh;
import dev.hitbox.geometry.Effort;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.compound.Components;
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
            return new OfCompounds(a, b, a.components(budget), b.components(budget), slack, new Effort(budget));
        }

        Convex convexA = a.asConvex();
        Convex convexB = convexA == null ? null : b.asConvex();
        if (convexA != null
                && convexB != null
                && PreparedShape.suitsLinearScan(convexA, convexB.size())
                && PreparedShape.suitsLinearScan(convexB, convexA.size())) {
            return new OfConvex(convexA, convexB, MinkowskiDifference.of(convexA, convexB, budget), slack);
        }
        return new OfOutlines(a, b, OutlinePair.of(a, b, slack, new Effort(budget)));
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
            return outlines.anyPair(
                            reach, (i, j) -> outlines.signedDistance(i, j, reach) - outlines.radius() <= tolerance)
                    || outlines.eitherEnclosesVertex();
        }

        /** Whether so short a move uncrosses two chains. Those that change sides near a vertex have no pair of edges that tells by how far. */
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

        /** The ends of the minimum translation vector. {@code touchingAfter} gives the pair of outlines that touch once b has been pushed, moved by that push. */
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

        /** From the convolution, or else from the nearest edges: a line through the point where two rings meet is on no segment of it. */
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
    record OfCompounds(PreparedShape a, PreparedShape b, Components ofA, Components ofB, double slack, Effort effort)
            implements PairAlgorithm {
        @Override
        public Relation relation(double tolerance) {
            boolean[] touch = {false};
            boolean overlap = anyPair(tolerance, (i, j) -> {
                Relation relation = between(i, j).relation(tolerance);
                touch[0] |= relation == Relation.TOUCHING;
                return relation == Relation.OVERLAPPING;
            });
            return overlap ? Relation.OVERLAPPING : touch[0] ? Relation.TOUCHING : Relation.SEPARATE;
        }

        @Override
        public boolean meet(double tolerance) {
            return anyPair(tolerance, (i, j) -> between(i, j).meet(tolerance));
        }

        @Override
        public double distance(double limit) {
            return search(
                    Vec.ZERO,
                    Math.nextUp(limit + slack),
                    (i, j, nearest) -> Math.min(nearest, between(i, j).distance(nearest)));
        }

        @Override
        public ClosestPoints closestPoints(Relation relation, double tolerance) {
            if (relation == Relation.OVERLAPPING) {
                var pairs = OutlinePairs.of(ofA, ofB, a.bounds().union(b.bounds()), effort);
                return OfOutlines.penetration(a, b, pairs, tolerance, this::touchingAfter);
            }
            var best = new @Nullable ClosestPoints[1];
            double reach = relation == Relation.TOUCHING ? tolerance : distance(Double.POSITIVE_INFINITY);
            search(Vec.ZERO, reach + slack, (i, j, limit) -> {
                PairAlgorithm pair = between(i, j);
                if (pair.relation(tolerance) == relation
                        && (relation == Relation.TOUCHING || pair.distance(limit) <= limit)) {
                    ClosestPoints found = pair.closestPoints(relation, tolerance);
                    best[0] = best[0] == null || found.gap().beats(best[0].gap(), slack) ? found : best[0];
                }
                return limit;
            });
            return Objects.requireNonNull(best[0], "The empty shape has no closest points.");
        }

        private OutlinePair touchingAfter(Vec push) {
            var nearest = new OutlinePair[1];
            search(push, Double.POSITIVE_INFINITY, (i, j, limit) -> {
                OutlinePair pair =
                        OutlinePair.of(ofA.get(i), ofB.get(j), slack, effort).moved(push);
                double gap = Math.max(0, pair.coreDistance(limit + pair.radius()) - pair.radius());
                nearest[0] = gap < limit ? pair : nearest[0];
                return gap == 0 ? EdgeBvh.STOP : Math.min(gap, limit);
            });
            return nearest[0];
        }

        private boolean anyPair(double tolerance, EdgeBvh.PairTest test) {
            return ofA.anyPair(ofB, Vec.ZERO, tolerance + slack, effort, test);
        }

        private double search(Vec offset, double limit, EdgeBvh.PairVisitor visitor) {
            return ofA.searchPairs(ofB, offset, limit, effort, visitor);
        }

        private PairAlgorithm between(int i, int j) {
            return PairAlgorithm.of(ofA.get(i), ofB.get(j), slack, effort.budget());
        }
    }
}
