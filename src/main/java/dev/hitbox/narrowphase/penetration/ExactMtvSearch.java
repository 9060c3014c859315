package dev.hitbox.narrowphase.penetration;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Effort;
import dev.hitbox.geometry.TraversalMetric;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.Edge;
import dev.hitbox.narrowphase.outline.OutlinePair;
import dev.hitbox.narrowphase.outline.OutlineRelate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the exact minimum translation vector: the point of the {@link Convolution} nearest to the origin at which the
 * shapes do not overlap. It takes segments and arcs nearest first, in widening rings, and stops at the first ring that
 * holds a free move.
 */
final class ExactMtvSearch {
    /** The first ring is the smaller shape's size divided by this, or by its vertices if they are more. */
    private static final int FIRST_RING_PARTS = 64;

    private final PenetrationSolver solver;

    /** A shape deep inside another has no contact near by, and empty rings would each cost a search. */
    private @Nullable LowerBound lowerBound;

    /** Each ring meets those of the last again, and the teeth of a comb or a gear rack all give the same segments. */
    private final Set<Record> gathered = new HashSet<>();

    private final List<Edge> segments = new ArrayList<>();
    private final List<Convolution.Arc> arcs = new ArrayList<>();
    private final List<Convolution.Arc> triedArcs = new ArrayList<>();

    ExactMtvSearch(PenetrationSolver solver) {
        this.solver = solver;
    }

    void run() {
        OutlinePair first = solver.pairs().first();
        // Of several obstacles, one alone says little.
        lowerBound = solver.pairs().isSingle() ? LowerBound.of(first, solver.margin()) : null;
        double size = Math.min(first.a().diagonal(), first.b().diagonal());
        double everything = solver.pairs().span();
        int parts =
                Math.max(FIRST_RING_PARTS, Math.min(first.a().size(), first.b().size()));
        double width = Math.max((size > 0 ? size : everything) / parts, solver.slack());
        double inner = -1;
        double outer = (lowerBound == null ? 0 : lowerBound.shortestPush()) + width;
        while (inner < Math.min(solver.bound(), everything) && !solver.isExhausted()) {
            searchRing(Math.min(outer, solver.bound()));
            inner = outer;
            width *= 2;
            outer += width;
        }
    }

    private void searchRing(double outer) {
        solver.pairs().search().anyNear(Vec.ZERO, outer, pair -> gather(pair, outer));
        tryGathered();
    }

    void tryGathered() {
        segments.sort(Comparator.comparingDouble(segment -> segment.distanceTo(Vec.ZERO)));
        arcs.sort(Comparator.comparingDouble(Convolution.Arc::distance));
        segments.forEach(this::trySegment);
        arcs.forEach(this::tryArc);
        segments.clear();
        arcs.clear();
    }

    /** Gathers from the pairs of edges that a free move this long can bring into contact; true if the effort runs out. */
    private boolean gather(OutlinePair pair, double outer) {
        Bounds moves = lowerBound == null ? null : lowerBound.pushesUpTo(outer);
        double reach = moves == null ? outer : Math.min(outer, moves.diagonal() / 2);
        OutlinePair centred = moves != null && reach < outer ? pair.moved(moves.center()) : pair;
        return centred.anyPair(reach + pair.radius(), (i, j) -> {
                    gather(pair, i, j, outer);
                    return solver.isExhausted();
                })
                || solver.isExhausted();
    }

    /** Adds the segments and the arc of a's edge i and b's edge j that come within this distance. */
    void gather(OutlinePair pair, int i, int j, double outer) {
        Convolution.forEach(pair, i, j, segment -> {
            Edge moves = segment.touching(pair.radius());
            if (moves.distanceTo(Vec.ZERO) <= outer && isNew(moves, pair)) {
                segments.add(moves);
            }
        });
        Convolution.Arc arc = Convolution.Arc.of(pair, i, j);
        if (arc != null && arc.distance() <= outer && isNew(arc, pair)) {
            arcs.add(arc);
        }
    }

    private boolean isNew(Record contact, OutlinePair pair) {
        boolean isNew = gathered.add(contact);
        pair.effort().add(isNew ? Effort.INSERT : Effort.VISIT);
        return isNew;
    }

    private void trySegment(Edge segment) {
        Vec foot = segment.nearestTo(Vec.ZERO);
        solver.noteContact(foot);
        march(foot, segment.to());
        march(foot, segment.from());
    }

    /** Skips the interval that each pair of crossing edges blocks, until a move is free. Without one, steps grow. */
    private void march(Vec from, Vec to) {
        Vec direction = to.minus(from).unit();
        double length = to.minus(from).length();
        double nudge = Math.max(1e-6 * length, solver.slack());
        for (double gone = 0; gone <= length + solver.slack() / 4 && !solver.isExhausted(); ) {
            Vec move = from.plus(direction, gone);
            if (move.length() > solver.bound()) {
                return;
            }
            OutlineRelate overlap = solver.overlapAt(move);
            if (overlap == null) {
                solver.offer(move);
                return;
            }
            double blocked = overlap.blockedFor(direction);
            nudge *= blocked > solver.slack() / 4 ? 1 : 4;
            gone += blocked > solver.slack() / 4 ? blocked : nudge;
        }
    }

    /** Its nearest point, and where it meets other arcs. Where it meets a segment, the march on that segment stops. */
    private void tryArc(Convolution.Arc arc) {
        if (arc.distance() > solver.bound() || solver.isExhausted()) {
            return;
        }
        tryMove(arc.nearest());
        triedArcs.forEach(other -> arc.forEachIntersection(other, this::tryMove));
        arc.pair().effort().add((long) Effort.VISIT * triedArcs.size());
        triedArcs.add(arc);
    }

    private void tryMove(Vec move) {
        if (move.length() <= solver.bound() && !solver.isExhausted() && solver.overlapAt(move) == null) {
            solver.offer(move);
        }
    }

    /**
     * A lower bound on penetration depth, from a vertex of one core that lies deep in the other. Every push must carry
     * that vertex out, which also tells roughly where the push ends.
     *
     * @param pair has the vertex in its b, and so may be the pushed pair {@code swapped}
     * @param nearest the edge of a that is nearest to the vertex
     * @param margin how far a vertex may stay inside, and still count as out
     */
    private record LowerBound(OutlinePair pair, boolean swapped, Vec vertex, Edge nearest, double margin) {
        private static final int VERTICES_TRIED = 8;

        /** The deepest of the first few vertices of the smaller shape; null if none is deeper than the margin. */
        static @Nullable LowerBound of(OutlinePair pushed, double margin) {
            boolean swapped = pushed.a().diagonal() < pushed.b().diagonal();
            OutlinePair pair = swapped ? pushed.swapped() : pushed;
            LowerBound deepest = null;
            for (int j = 0; j < Math.min(pair.b().size(), VERTICES_TRIED); j++) {
                Vec vertex = pair.vertexOfB(j);
                var candidate =
                        new LowerBound(pair, swapped, vertex, pair.a().nearestEdge(vertex, pair.effort()), margin);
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
         * Holds every push of at most this length. The vertex must cross an edge within that length, and does so no
         * sooner than at its depth, which leaves only the difference to go on from there.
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
}
