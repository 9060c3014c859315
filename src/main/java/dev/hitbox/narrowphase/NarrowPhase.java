package dev.hitbox.narrowphase;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.area.IntersectionArea;
import dev.hitbox.narrowphase.outline.OutlinePair;
import dev.hitbox.narrowphase.penetration.PenetrationSolver;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Questions about two shapes of any type. Each computes only what its answer needs. */
public record NarrowPhase(Tolerance tolerance, Budget budget) {
    public Relation relation(PreparedShape a, PreparedShape b) {
        return PairAlgorithm.of(a, b, budget).relation(within(a, b));
    }

    /** The gap, 0 unless the shapes are separate, if it is at most {@code limit}; else something greater. */
    public double distance(PreparedShape a, PreparedShape b, double limit) {
        PairAlgorithm encounter = PairAlgorithm.of(a, b, budget);
        return encounter.relation(within(a, b)) == Relation.SEPARATE ? encounter.distance(limit) : 0;
    }

    public ClosestPoints separation(PreparedShape a, PreparedShape b) {
        PairAlgorithm encounter = PairAlgorithm.of(a, b, budget);
        return encounter.separation(encounter.relation(within(a, b)), within(a, b));
    }

    public double iou(PreparedShape a, PreparedShape b) {
        return iou(a, b, area(a, b, relation(a, b)));
    }

    public Contact contact(PreparedShape a, PreparedShape b, Touching touching) {
        double within = within(a, b);
        PairAlgorithm encounter = PairAlgorithm.of(a, b, budget);
        Relation relation = encounter.relation(within);
        ClosestPoints separation = encounter.separation(relation, within);
        boolean meet = relation != Relation.SEPARATE;
        double area = area(a, b, relation);
        return new Contact(
                touching.collides(relation, a.shape().type(), b.shape().type()),
                relation,
                meet ? 0 : separation.distance(),
                relation == Relation.OVERLAPPING ? Math.max(0, -separation.distance()) : 0,
                separation.normal(),
                separation.pointA(),
                separation.pointB(),
                area,
                iou(a, b, area),
                meet && Containment.holds(b, a, within, budget),
                meet && Containment.holds(a, b, within, budget),
                a.bounds().overlap(b.bounds()));
    }

    /**
     * The shortest move that frees a shape from all the obstacles together, or null if none up to that length is found.
     *
     * @param obstacles at least one; all that a move of that length could reach
     */
    public @Nullable Vec escape(PreparedShape mover, List<PreparedShape> obstacles, double longest) {
        var effort = new Effort(budget);
        List<OutlinePair> pairs = obstacles.stream()
                .map(obstacle -> OutlinePair.of(obstacle, mover, effort))
                .toList();
        return new PenetrationSolver(pairs, tolerance.at(mover.bounds().magnitude())).shortestUpTo(longest);
    }

    private double within(PreparedShape a, PreparedShape b) {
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
