package dev.hitbox.narrowphase;

import dev.hitbox.geometry.EdgeBvh;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.convex.Convex;
import dev.hitbox.narrowphase.convex.MinkowskiDifference;
import dev.hitbox.narrowphase.outline.OutlinePair;
import dev.hitbox.narrowphase.outline.OutlineRelate;
import dev.hitbox.narrowphase.penetration.Convolution;
import dev.hitbox.narrowphase.penetration.MtvTieBreak;
import dev.hitbox.narrowphase.penetration.OutlinePairs;
import dev.hitbox.narrowphase.penetration.PenetrationSolver;
import java.util.function.Function;

/** Two shapes of which one is concave or has very many vertices, compared edge by edge. */
record OutlinePairAlgorithm(PreparedShape a, PreparedShape b, OutlinePair outlines) implements PairAlgorithm {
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
                                (i, j, limit) -> outlines.signedDistance(i, j, limit) - outlines.radius() <= tolerance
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
        Vec push = MtvTieBreak.preferred(search, search.shortestWithin(a.hull(), b.hull()), tolerance);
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
