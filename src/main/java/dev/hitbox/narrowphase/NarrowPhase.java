package dev.hitbox.narrowphase;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.area.IntersectionArea;
import dev.hitbox.narrowphase.outline.OutlinePair;
import dev.hitbox.narrowphase.penetration.PenetrationSolver;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The narrow phase: exact queries about two shapes of any type. Each computes only what its answer needs. */
public record NarrowPhase(Tolerance tolerance, Budget budget) {
    public Relation relation(PreparedShape a, PreparedShape b) {
        return PairAlgorithm.of(a, b, budget).relation(toleranceFor(a, b));
    }

    /** The gap, 0 unless the shapes are separate, if it is at most {@code limit}; else something greater. */
    public double distance(PreparedShape a, PreparedShape b, double limit) {
        PairAlgorithm algorithm = PairAlgorithm.of(a, b, budget);
        return algorithm.relation(toleranceFor(a, b)) == Relation.SEPARATE ? algorithm.distance(limit) : 0;
    }

    public ClosestPoints closestPoints(PreparedShape a, PreparedShape b) {
        PairAlgorithm algorithm = PairAlgorithm.of(a, b, budget);
        return algorithm.closestPoints(algorithm.relation(toleranceFor(a, b)), toleranceFor(a, b));
    }

    public double iou(PreparedShape a, PreparedShape b) {
        return iou(a, b, area(a, b, relation(a, b)));
    }

    public Contact contact(PreparedShape a, PreparedShape b, Touching touching) {
        double margin = toleranceFor(a, b);
        PairAlgorithm algorithm = PairAlgorithm.of(a, b, budget);
        Relation relation = algorithm.relation(margin);
        ClosestPoints points = algorithm.closestPoints(relation, margin);
        boolean meet = relation != Relation.SEPARATE;
        double area = area(a, b, relation);
        return new Contact(
                touching.collides(relation, a.shape().type(), b.shape().type()),
                relation,
                meet ? 0 : points.distance(),
                relation == Relation.OVERLAPPING ? Math.max(0, -points.distance()) : 0,
                points.normal(),
                points.pointA(),
                points.pointB(),
                area,
                iou(a, b, area),
                meet && Containment.holds(b, a, margin, budget),
                meet && Containment.holds(a, b, margin, budget),
                a.bounds().overlap(b.bounds()));
    }

    /**
     * The shortest move that frees a shape from all the obstacles together, or null if none up to that length is found.
     *
     * @param obstacles at least one; all that a move of that length could reach
     */
    public @Nullable Vec depenetrate(PreparedShape mover, List<PreparedShape> obstacles, double maxLength) {
        var effort = new Effort(budget);
        List<OutlinePair> pairs = obstacles.stream()
                .map(obstacle -> OutlinePair.of(obstacle, mover, effort))
                .toList();
        return new PenetrationSolver(pairs, tolerance.at(mover.bounds().magnitude())).shortestUpTo(maxLength);
    }

    private double toleranceFor(PreparedShape a, PreparedShape b) {
        return tolerance.between(a.bounds(), b.bounds());
    }

    /** Shapes that touch only thanks to the caller's tolerance still share area; those within rounding share none. */
    private double area(PreparedShape a, PreparedShape b, Relation relation) {
        boolean shares = relation == Relation.OVERLAPPING
                || (relation == Relation.TOUCHING
                        && tolerance.absolute() > 0
                        && new NarrowPhase(Tolerance.ROUNDING, budget).relation(a, b) == Relation.OVERLAPPING);
        return shares ? IntersectionArea.of(a, b, budget) : 0;
    }

    private static double iou(PreparedShape a, PreparedShape b, double shared) {
        return shared > 0 ? Math.min(1, shared / (a.area() + b.area() - shared)) : 0;
    }
}
