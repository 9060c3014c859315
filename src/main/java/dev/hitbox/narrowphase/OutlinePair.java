package dev.hitbox.narrowphase;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.guard.Budget;

/** Two outlines, with b moved by {@code offset}. Everything that it gives of b is moved already. */
record OutlinePair(Outline a, Outline b, Vec offset, double slack, Budget budget) {
    OutlinePair moved(Vec by) {
        return new OutlinePair(a, b, offset.plus(by), slack, budget);
    }

    /** The same arrangement, seen from b. */
    OutlinePair swapped() {
        return new OutlinePair(b, a, offset.negated(), slack, budget);
    }

    /** The distance between the cores at which the shapes touch. */
    double radius() {
        return a.radius() + b.radius();
    }

    Edge edgeOfB(int i) {
        return b.edge(i).translated(offset);
    }

    Vec vertexOfB(int i) {
        return b.vertex(i).plus(offset);
    }

    /** The move of b that brings its vertex j to a's vertex i. */
    Vec meeting(int i, int j) {
        return a.vertex(i).minus(vertexOfB(j));
    }

    /** The bounds of a's core, where b sees them before it moves. */
    Bounds boundsOfAForB() {
        return a.tree().bounds().translated(offset.negated());
    }

    double searchPairs(double limit, EdgeTree.PairVisitor visitor) {
        return a.tree().searchPairs(b.tree(), offset, limit, budget, visitor);
    }

    /** The signed distance between two edges; infinity may stand for any that is above {@code limit}. */
    double signedDistance(int i, int j, double limit) {
        Edge mine = a.edge(i);
        Edge theirs = edgeOfB(j);
        boolean apart = mine.clears(theirs, limit + slack) || theirs.clears(mine, limit + slack);
        return apart ? Double.POSITIVE_INFINITY : mine.signedDistanceTo(theirs);
    }

    /** The distance between the cores' edges, if that is at most {@code limit}; else something greater. */
    double coreDistance(double limit) {
        return searchPairs(
                Math.nextUp(limit), (i, j, nearest) -> Math.max(0, Math.min(nearest, signedDistance(i, j, nearest))));
    }

    /** Whether the cores are more than rounding apart, with neither inside the other. */
    boolean coresAreApart() {
        return coreDistance(slack) > slack && !eitherEnclosesVertex();
    }

    /** For cores whose edges do not meet, one vertex tells for a whole outer ring. */
    boolean eitherEnclosesVertex() {
        return a.encloses(vertexOfB(0), budget) || b.encloses(a.vertex(0).minus(offset), budget);
    }
}
