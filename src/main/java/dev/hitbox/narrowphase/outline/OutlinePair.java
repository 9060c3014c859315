package dev.hitbox.narrowphase.outline;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.EdgeBvh;
import dev.hitbox.geometry.Effort;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.Edge;
import dev.hitbox.narrowphase.PreparedShape;

/** Two outlines, with b moved by {@code offset}. Everything that it gives of b is moved already. */
public record OutlinePair(Outline a, Outline b, Vec offset, double slack, Effort effort) {
    public static OutlinePair of(PreparedShape a, PreparedShape b, Effort effort) {
        return of(a, b, Tolerance.ROUNDING.between(a.bounds(), b.bounds()), effort);
    }

    public static OutlinePair of(PreparedShape a, PreparedShape b, double slack, Effort effort) {
        return new OutlinePair(a.outline(), b.outline(), Vec.ZERO, slack, effort);
    }

    public OutlinePair moved(Vec by) {
        return new OutlinePair(a, b, offset.plus(by), slack, effort);
    }

    /** The same arrangement, seen from b. */
    public OutlinePair swapped() {
        return new OutlinePair(b, a, offset.negated(), slack, effort);
    }

    /** The distance between the cores at which the shapes touch. */
    public double radius() {
        return a.radius() + b.radius();
    }

    public Edge edgeOfB(int i) {
        return b.edge(i).translated(offset);
    }

    public Vec vertexOfB(int i) {
        return b.vertex(i).plus(offset);
    }

    /** The move of b that brings its vertex j to a's vertex i. */
    public Vec meeting(int i, int j) {
        return a.vertex(i).minus(vertexOfB(j));
    }

    /** The bounds of a's core, where b sees them before it moves. */
    public Bounds boundsOfAForB() {
        return a.tree().bounds().translated(offset.negated());
    }

    public double searchPairs(double limit, EdgeBvh.PairVisitor visitor) {
        return a.tree().searchPairs(b.tree(), offset, limit, effort, visitor);
    }

    /** Whether a test passes for some pair of edges whose boxes are within {@code reach}. */
    public boolean anyPair(double reach, EdgeBvh.PairTest test) {
        return searchPairs(reach, (i, j, limit) -> test.test(i, j) ? EdgeBvh.STOP : limit) == EdgeBvh.STOP;
    }

    /** The signed distance between two edges; infinity may stand for any that is above {@code limit}. */
    public double signedDistance(int i, int j, double limit) {
        Edge mine = a.edge(i);
        Edge theirs = edgeOfB(j);
        boolean apart = mine.clears(theirs, limit + slack) || theirs.clears(mine, limit + slack);
        return apart ? Double.POSITIVE_INFINITY : mine.signedDistanceTo(theirs);
    }

    /** The distance between the cores' edges, if that is at most {@code limit}; else something greater. */
    public double coreDistance(double limit) {
        return searchPairs(
                Math.nextUp(limit), (i, j, nearest) -> Math.max(0, Math.min(nearest, signedDistance(i, j, nearest))));
    }

    /** Whether the cores are more than rounding apart, with neither inside the other. */
    public boolean coresAreApart() {
        return coreDistance(slack) > slack && !eitherEnclosesVertex();
    }

    /** For cores whose edges do not meet, one vertex tells for a whole outer ring. */
    public boolean eitherEnclosesVertex() {
        return a.encloses(vertexOfB(0), effort) || b.encloses(a.vertex(0).minus(offset), effort);
    }
}
