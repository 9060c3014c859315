package dev.hitbox.narrowphase;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Effort;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.narrowphase.area.IntersectionArea;
import dev.hitbox.narrowphase.compound.Components;
import dev.hitbox.narrowphase.compound.IntersectionRegion;
import dev.hitbox.narrowphase.compound.UnionArea;
import dev.hitbox.narrowphase.outline.OutlinePair;
import dev.hitbox.narrowphase.penetration.OutlinePairs;
import dev.hitbox.narrowphase.penetration.PenetrationSolver;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The narrow phase: exact queries about two shapes of any type. Each computes only what its answer needs. */
public record NarrowPhase(@Override Tolerance tolerance, Budget budget) implements Measure {
    @Override
    public Relation relation(PreparedShape a, PreparedShape b) {
        if (a.shape() instanceof Aabb && b.shape() instanceof Aabb) {
            Vec overlap = a.bounds().overlap(b.bounds());
            return Relation.of(AnalyticDistance.boxes(overlap.x(), overlap.y()), toleranceFor(a, b));
        }
        Relation clear = locatePoint(a, b);
        return clear != null ? clear : PairAlgorithm.of(a, b, budget).relation(toleranceFor(a, b));
    }

    /** It allocates nothing for a point that is clear of the outline of a polygon, or of a compound of them. */
    @Override
    public Relation relation(double x, double y, PreparedShape shape) {
        Relation clear = locate(x, y, shape);
        return clear != null ? clear : Measure.super.relation(x, y, shape);
    }

    /** Null unless one shape is a point that the other can {@linkplain PreparedShape#locate locate}. */
    private @Nullable Relation locatePoint(PreparedShape a, PreparedShape b) {
        if (a.shape() instanceof Point point) {
            return locate(point.x(), point.y(), b);
        }
        return b.shape() instanceof Point point ? locate(point.x(), point.y(), a) : null;
    }

    private @Nullable Relation locate(double x, double y, PreparedShape shape) {
        double magnitude = Math.abs(x) + Math.abs(y) + shape.bounds().magnitude();
        return shape.locate(x, y, tolerance.at(magnitude) + 2 * Tolerance.ROUNDING.at(magnitude), budget);
    }

    /** Where touching collides, the first two edges that meet decide, however long a border the shapes share. */
    @Override
    public boolean collides(PreparedShape a, PreparedShape b, Touching touching) {
        return touching.collides(Relation.TOUCHING, a.shape(), b.shape())
                ? meet(a, b)
                : relation(a, b) == Relation.OVERLAPPING;
    }

    private boolean meet(PreparedShape a, PreparedShape b) {
        Relation clear = locatePoint(a, b);
        return clear != null
                ? clear == Relation.OVERLAPPING
                : PairAlgorithm.of(a, b, budget).meet(toleranceFor(a, b));
    }

    @Override
    public double distance(PreparedShape a, PreparedShape b, double limit) {
        PairAlgorithm algorithm = PairAlgorithm.of(a, b, budget);
        return algorithm.meet(toleranceFor(a, b)) ? 0 : algorithm.distance(limit);
    }

    @Override
    public ClosestPoints closestPoints(PreparedShape a, PreparedShape b) {
        PairAlgorithm algorithm = PairAlgorithm.of(a, b, budget);
        return algorithm.closestPoints(algorithm.relation(toleranceFor(a, b)), toleranceFor(a, b));
    }

    @Override
    public double area(PreparedShape shape) {
        return shape.area(budget);
    }

    public double intersectionArea(PreparedShape a, PreparedShape b) {
        return intersectionArea(a, b, relation(a, b));
    }

    @Override
    public double intersectionArea(PreparedShape a, PreparedShape b, Relation relation) {
        boolean shares = relation == Relation.OVERLAPPING
                || (relation == Relation.TOUCHING
                        && tolerance.absolute() > 0
                        && new NarrowPhase(Tolerance.ROUNDING, budget).relation(a, b) == Relation.OVERLAPPING);
        if (!shares) {
            return 0;
        }
        PreparedShape first = a.simplified(budget);
        PreparedShape second = b.simplified(budget);
        return first.isCompound() || second.isCompound()
                ? UnionArea.shared(first, second, budget)
                : IntersectionArea.of(first, second, budget);
    }

    @Override
    public Shape intersection(PreparedShape a, PreparedShape b) {
        return IntersectionRegion.of(a, b, budget);
    }

    @Override
    public Vec boundsOverlap(PreparedShape a, PreparedShape b) {
        return a.bounds().overlap(b.bounds());
    }

    /** The empty shape is inside nothing. */
    @Override
    public boolean contains(PreparedShape outer, PreparedShape inner) {
        return Containment.holds(outer, inner, toleranceFor(outer, inner), budget);
    }

    /**
     * The shortest move that frees a shape from all the obstacles together, or null if none up to that length is found.
     *
     * @param obstacles at least one; all that a move of that length could reach
     */
    public @Nullable Vec depenetrate(PreparedShape mover, List<PreparedShape> obstacles, double maxLength) {
        var effort = new Effort(budget);
        OutlinePairs pairs;
        if (mover.isCompound() || obstacles.stream().anyMatch(PreparedShape::isCompound)) {
            var near = new ArrayList<PreparedShape>();
            obstacles.forEach(
                    obstacle -> obstacle.forEachComponent(mover.bounds().grown(maxLength), budget, near::add));
            if (near.isEmpty() || mover.shape().isEmpty()) {
                return Vec.ZERO;
            }
            Bounds bounds = near.stream().map(PreparedShape::bounds).reduce(mover.bounds(), Bounds::union);
            pairs = OutlinePairs.of(new Components(near, budget), mover.components(budget), bounds, effort);
        } else {
            pairs = OutlinePairs.of(obstacles.stream()
                    .map(obstacle -> OutlinePair.of(obstacle, mover, effort))
                    .toArray(OutlinePair[]::new));
        }
        return new PenetrationSolver(pairs, tolerance.at(mover.bounds().magnitude())).shortestUpTo(maxLength);
    }

    private double toleranceFor(PreparedShape a, PreparedShape b) {
        return tolerance.between(a.bounds(), b.bounds());
    }
}
