package dev.hitbox.narrowphase.penetration;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.TraversalMetric;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.Edge;
import dev.hitbox.narrowphase.outline.OutlinePair;
import org.jspecify.annotations.Nullable;

/**
 * A lower bound on penetration depth, from a vertex of one core that lies deep in the other. Every push must carry that
 * vertex out, which also tells roughly where the push ends.
 *
 * @param pair has the vertex in its b, and so may be the pushed pair {@code swapped}
 * @param nearest the edge of a that is nearest to the vertex
 * @param margin how far a vertex may stay inside, and still count as out
 */
record PenetrationLowerBound(OutlinePair pair, boolean swapped, Vec vertex, Edge nearest, double margin) {
    private static final int VERTICES_TRIED = 8;

    /** The deepest of the first few vertices of the smaller shape; null if none is deeper than the margin. */
    static @Nullable PenetrationLowerBound of(OutlinePair pushed, double margin) {
        boolean swapped = pushed.a().diagonal() < pushed.b().diagonal();
        OutlinePair pair = swapped ? pushed.swapped() : pushed;
        PenetrationLowerBound deepest = null;
        for (int j = 0; j < Math.min(pair.b().size(), VERTICES_TRIED); j++) {
            Vec vertex = pair.vertexOfB(j);
            var candidate = new PenetrationLowerBound(
                    pair, swapped, vertex, pair.a().nearestEdge(vertex, pair.effort()), margin);
            if (candidate.depth() > (deepest == null ? margin : deepest.depth())
                    && pair.a().enclosesBeside(vertex, candidate.nearest, pair.effort())) {
                deepest = candidate;
            }
        }
        return deepest;
    }

    double shortestPush() {
        return depth() + pair.radius();
    }

    /**
     * Holds every push of at most this length. The vertex must cross an edge within that length, and does so no sooner
     * than at its depth, which leaves only the difference to go on from there.
     */
    Bounds pushesUpTo(double length) {
        double farthest = Math.max(length, depth()) + 2 * margin;
        Bounds ends = edgesWithin(farthest).grown(farthest - depth()).translated(vertex.negated());
        return swapped ? new Bounds(-ends.maxX(), -ends.maxY(), -ends.minX(), -ends.minY()) : ends;
    }

    private double depth() {
        return nearest.distanceTo(vertex);
    }

    private Bounds edgesWithin(double distance) {
        Bounds[] union = {nearest.bounds()};
        pair.a().tree().search(TraversalMetric.from(Bounds.at(vertex)), distance, pair.effort(), (i, limit) -> {
            Edge edge = pair.a().edge(i);
            union[0] = edge.distanceTo(vertex) <= limit ? union[0].union(edge.bounds()) : union[0];
            return limit;
        });
        return union[0];
    }
}
