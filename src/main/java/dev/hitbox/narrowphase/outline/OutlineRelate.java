package dev.hitbox.narrowphase.outline;

import dev.hitbox.geometry.EdgeBvh;
import dev.hitbox.geometry.Effort;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.Edge;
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

    /** Whether two edges cross just where a hole touches one. The region has no width there, so nothing is entered. */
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

    /**
     * Finds where two open chains cross without any two edges crossing: at a vertex, or by running together for a
     * while. Chain b crosses a if it arrives on one side of it and leaves on the other.
     */
    private record ChainCrossing(OutlinePair pair, double band) {
        /** A place on a chain, as the vertices before and after it: one apart within an edge, two at a vertex. */
        private record Location(int before, int after) {
            static Location at(int vertex) {
                return new Location(vertex - 1, vertex + 1);
            }

            boolean isWithin(Outline chain) {
                return before >= 0 && after < chain.size();
            }
        }

        boolean exists() {
            return pair.anyPair(
                    band, (i, j) -> crossesFrom(pair.a().vertex(i), i, j) || crossesFrom(pair.vertexOfB(j), i, j));
        }

        private boolean crossesFrom(Vec point, int i, int j) {
            Edge edgeA = pair.a().edge(i);
            Edge edgeB = pair.edgeOfB(j);
            if (edgeA.distanceTo(point) > band || edgeB.distanceTo(point) > band) {
                return false;
            }
            Location onA = locate(point, edgeA, i);
            Location onB = locate(point, edgeB, j);
            if (!onA.isWithin(pair.a()) || !onB.isWithin(pair.b())) {
                return false;
            }
            int arrival = side(point, onA, pair.vertexOfB(onB.before));
            return arrival != 0 && departure(point, onA, onB) == -arrival;
        }

        /** The side of a on which b leaves it, or 0 if either ends first. */
        private int departure(Vec point, Location onA, Location onB) {
            while (onA.isWithin(pair.a()) && onB.isWithin(pair.b())) {
                pair.effort().add(Effort.TEST);
                Vec nextOfB = pair.vertexOfB(onB.after);
                int side = side(point, onA, nextOfB);
                if (side != 0) {
                    return side;
                }
                int ahead = runsAlong(point, pair.a().vertex(onA.after), nextOfB) ? onA.after : onA.before;
                Vec nextOfA = pair.a().vertex(ahead);
                double lead =
                        nextOfA.minus(point).length() - nextOfB.minus(point).length();
                onA = lead <= band ? Location.at(ahead) : towards(onA, ahead);
                onB = lead >= -band ? Location.at(onB.after) : towards(onB, onB.after);
                point = lead < 0 ? nextOfA : nextOfB;
            }
            return 0;
        }

        private static Location towards(Location from, int vertex) {
            return vertex == from.after ? new Location(vertex - 1, vertex) : new Location(vertex, vertex + 1);
        }

        private Location locate(Vec point, Edge edge, int index) {
            if (edge.from().minus(point).length() <= band) {
                return Location.at(index);
            }
            return edge.to().minus(point).length() <= band ? Location.at(index + 1) : new Location(index, index + 1);
        }

        /** 1 if the way from {@code point} to {@code target} leads to a's left, −1 if to its right, 0 if along it. */
        private int side(Vec point, Location onA, Vec target) {
            Vec before = pair.a().vertex(onA.before);
            Vec after = pair.a().vertex(onA.after);
            if (runsAlong(point, before, target) || runsAlong(point, after, target)) {
                return 0;
            }
            Edge in = Edge.between(before, point);
            boolean leftOfIn = in.side(target.x(), target.y()) > 0;
            boolean leftOfOut = Edge.between(point, after).side(target.x(), target.y()) > 0;
            boolean turnsLeft = in.side(after.x(), after.y()) > 0;
            return (turnsLeft ? leftOfIn && leftOfOut : leftOfIn || leftOfOut) ? 1 : -1;
        }

        private boolean runsAlong(Vec point, Vec one, Vec other) {
            return Edge.between(point, one).distanceTo(other) <= band
                    || Edge.between(point, other).distanceTo(one) <= band;
        }
    }
}
