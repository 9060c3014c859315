package dev.hitbox.narrowphase.outline;

import dev.hitbox.geometry.EdgeBvh;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.Relation;
import dev.hitbox.narrowphase.SignedDistance;
import dev.hitbox.narrowphase.convex.MinkowskiDifference;

/**
 * The relation of two outlines. They overlap if two edges cross by more than the tolerance, or if some point of one
 * lies deeper than that in the other. Both are local tests, so a peg that fills a slot only touches it.
 */
public final class OutlineRelate {
    private final OutlinePair pair;
    private final double tolerance;
    private final Relation relation;
    private boolean near;
    private int crossingA = -1;
    private int crossingB = -1;

    public OutlineRelate(OutlinePair pair, double tolerance) {
        this.pair = pair;
        this.tolerance = tolerance;
        pair.searchPairs(pair.radius() + tolerance + pair.slack(), this::compare);
        if (crossingA >= 0 || overlapsWithoutCrossing()) {
            relation = Relation.OVERLAPPING;
        } else {
            relation = near ? Relation.TOUCHING : Relation.SEPARATE;
        }
    }

    public Relation relation() {
        return relation;
    }

    /** Whether the shapes are chains that overlap although no two edges cross by more than the tolerance. */
    public boolean isChainCrossing() {
        return relation == Relation.OVERLAPPING
                && crossingA < 0
                && !pair.a().isFilled()
                && !pair.b().isFilled();
    }

    /** How far b must go at least, along a unit direction, to be free; 0 if no pair of edges tells. */
    public double blockedFor(Vec direction) {
        return crossingA < 0
                ? 0
                : Math.max(0, crossingEdges().clip(pair.offset(), direction).exit());
    }

    /**
     * A short move that undoes the overlap in one place, and leaves the shapes in contact there; zero if none is known.
     */
    public Vec localMtv() {
        if (crossingA < 0) {
            return pair.radius() > 0
                    ? Vec.ZERO
                    : new EdgeClassifier(pair, EdgeClassifier.band(tolerance, pair.slack())).exitVector();
        }
        SignedDistance gap = crossingEdges().signedDistance(pair.offset(), 0, pair.slack());
        return gap.normal().times(-gap.distance());
    }

    private MinkowskiDifference crossingEdges() {
        return MinkowskiDifference.of(pair.a().piece(crossingA), pair.b().piece(crossingB), pair.effort());
    }

    private double compare(int i, int j, double limit) {
        Relation edges = Relation.of(pair.signedDistance(i, j, limit) - pair.radius(), tolerance);
        if (edges == Relation.OVERLAPPING && !threadsAPinch(i, j)) {
            crossingA = i;
            crossingB = j;
            return EdgeBvh.STOP;
        }
        near |= edges != Relation.SEPARATE;
        return limit;
    }

    /** A region has no width where a hole touches an edge, so a line may cross the edge there and enter nothing. */
    private boolean threadsAPinch(int i, int j) {
        Outline a = pair.a();
        Outline b = pair.b();
        return pair.radius() == 0
                && (a.isFilled() || b.isFilled())
                && (!b.isFilled() || b.isPinchedAt(j, pair.swapped().edgeOfB(i), pair.slack(), pair.effort()))
                && (!a.isFilled() || a.isPinchedAt(i, pair.edgeOfB(j), pair.slack(), pair.effort()));
    }

    private boolean overlapsWithoutCrossing() {
        if (!near || pair.radius() > tolerance) {
            return pair.eitherEnclosesVertex();
        }
        double band = EdgeClassifier.band(tolerance - pair.radius(), pair.slack());
        if (!pair.a().isFilled() && !pair.b().isFilled()) {
            // A chain that retraces itself has no sides there, and only then can the two disagree.
            return new ChainCrossing(pair, band).exists() && new ChainCrossing(pair.swapped(), band).exists();
        }
        return new EdgeClassifier(pair, band).enters() || new EdgeClassifier(pair.swapped(), band).enters();
    }
}
