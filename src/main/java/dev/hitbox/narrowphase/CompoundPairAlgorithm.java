package dev.hitbox.narrowphase;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.EdgeBvh;
import dev.hitbox.geometry.Effort;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.compound.Components;
import dev.hitbox.narrowphase.outline.OutlinePair;
import dev.hitbox.narrowphase.penetration.OutlinePairs;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Two shapes of which one is a compound, compared component by component through their BVHs. Components have no seams,
 * so the unions overlap just where two components do.
 */
final class CompoundPairAlgorithm implements PairAlgorithm {
    private final PreparedShape a;
    private final PreparedShape b;
    private final OutlinePairs.Indexed pairs;

    CompoundPairAlgorithm(PreparedShape a, PreparedShape b, Budget budget) {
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
            return OutlinePairAlgorithm.penetration(a, b, pairs, tolerance, this::touchingAfter);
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
