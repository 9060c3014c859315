package dev.hitbox.narrowphase.penetration;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.EdgeBvh;
import dev.hitbox.geometry.TraversalMetric;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.Edge;
import dev.hitbox.narrowphase.outline.Outline;
import dev.hitbox.narrowphase.outline.OutlinePair;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Culls the convolution of a small convex shape with a jagged outline. Nearly all of it is buried under neighbouring
 * edges, which a {@link BlockingEdgeCache} shows far more cheaply than a full test of overlap. Only what is left goes
 * to the exact search, so the result is the same.
 *
 * <p>Moves here are those of the small shape, whichever of the pair it is.
 */
final class ConvolutionCulling {
    private static final int FIRST_BATCH = 16;

    /** A move that seems free may be blocked for some margins more, the more the flatter it leaves its blocker. */
    private static final double CUSHION = 1e4;

    private final PenetrationSolver solver;
    private final Outline jagged;
    private final InscribedPolygon small;
    private final BlockingEdgeCache blockers;
    private final double slack;
    private final Vec center;
    private final double diagonal;
    private final OutlinePair pair;
    private final boolean smallIsB;
    private final ExactMtvSearch exact;
    private final List<Survivor> survivors = new ArrayList<>();
    private int visited;

    /** The length of a move that seems free, but has not been verified. */
    private double unverified = Double.POSITIVE_INFINITY;

    /** Whether survivors are verified only at the end. */
    private boolean defers;

    /** No move on the convolution of these features is free and shorter than {@code distance}. */
    private record Survivor(int jagged, int small, double distance) {}

    ConvolutionCulling(PenetrationSolver solver, Outline jagged, InscribedPolygon small) {
        this.solver = solver;
        this.jagged = jagged;
        this.small = small;
        this.pair = solver.pairs().first();
        this.smallIsB = small.core().equals(pair.b());
        this.exact = new ExactMtvSearch(solver);
        this.slack = solver.slack();
        this.center = small.core().tree().bounds().center();
        this.diagonal = small.core().diagonal();
        this.blockers = new BlockingEdgeCache(jagged, small, 2 * solver.margin(), pair.effort());
    }

    /**
     * A polygon is culled exactly, so its nearest survivor is all but certain to be free, and is verified only at the
     * end. The chords of a round shape let more through, so its survivors are tried in batches that double.
     */
    void run() {
        defers = small.core().radius() == 0;
        search();
        if (solver.bound() > unverified + slack) {
            defers = false;
            unverified = Double.POSITIVE_INFINITY;
            search();
        }
    }

    private void search() {
        Bounds from = small.core().tree().bounds().grown(small.core().radius() + slack);
        jagged.tree().search(TraversalMetric.from(from), limit(), pair.effort(), (i, unused) -> {
            cullEdge(i);
            cullVertex(i);
            if (!defers && ++visited >= FIRST_BATCH && Integer.bitCount(visited) == 1) {
                trySurvivors();
            }
            return solver.isExhausted() ? EdgeBvh.STOP : limit();
        });
        trySurvivors();
    }

    private double limit() {
        return Math.min(solver.bound(), unverified);
    }

    /** Survivors that may end in the same move go together, so that it is reached as it would be without culling. */
    private void trySurvivors() {
        survivors.sort(Comparator.comparingDouble(Survivor::distance));
        double together = small.core().radius() / 8 + CUSHION * solver.margin();
        for (int k = 0; k < survivors.size() && survivors.get(k).distance <= solver.bound(); ) {
            double last = Math.min(solver.bound(), survivors.get(k).distance + together);
            for (; k < survivors.size() && survivors.get(k).distance <= last; k++) {
                Survivor survivor = survivors.get(k);
                exact.gather(
                        pair,
                        smallIsB ? survivor.jagged : survivor.small,
                        smallIsB ? survivor.small : survivor.jagged,
                        solver.bound());
            }
            exact.tryGathered();
        }
        survivors.clear();
    }

    /** The small shape slides along edge i on its support vertex, or on two that are level. */
    private void cullEdge(int i) {
        Edge edge = jagged.edge(i);
        if (edge.distanceTo(center) > limit() + diagonal / 2 + slack) {
            return;
        }
        Vec normal = edge.outward();
        Outline core = small.core();
        double lowest = lowestVertex(normal);
        for (int j = 0; j < core.size(); j++) {
            if (core.vertex(j).dot(normal) <= lowest + 4 * slack) {
                Vec support = core.vertex(j).plus(normal, -core.radius());
                Vec along = normal.left();
                double start = blockedByNotch(jagged.edge(jagged.previous(i)), along, support);
                double end = blockedByNotch(jagged.edge(jagged.next(i)), along.negated(), support);
                if (start + end < edge.vector().dot(along)) {
                    cull(
                            Edge.between(
                                    edge.from().plus(along, start).minus(support),
                                    edge.to().plus(along, -end).minus(support)),
                            0,
                            i,
                            j);
                }
            }
        }
    }

    /**
     * How far from a reflex vertex the small shape must slide before it clears the other edge of the notch. That edge
     * counts only as far as it is sure to be long enough.
     *
     * @param away along the edge that the shape slides on, from the vertex
     * @param support the point on which the shape slides
     */
    private double blockedByNotch(Edge wall, Vec away, Vec support) {
        double length = wall.length();
        Vec normal = wall.vector().right().times(1 / length);
        double opening = normal.dot(away);
        if (opening <= 0 || length <= diagonal) {
            return 0;
        }
        double depth = support.dot(normal) - lowestVertex(normal) + small.core().radius() - 4 * solver.margin();
        return depth > 0 ? Math.min(depth / opening, length - diagonal) : 0;
    }

    private double lowestVertex(Vec normal) {
        double lowest = Double.POSITIVE_INFINITY;
        for (int j = 0; j < small.core().size(); j++) {
            double height = small.core().vertex(j).dot(normal);
            lowest = height < lowest ? height : lowest;
        }
        return lowest;
    }

    /** Vertex i slides along those sides of the small shape that its normal cone faces. */
    private void cullVertex(int i) {
        Vec vertex = jagged.vertex(i);
        if (vertex.minus(center).length() > limit() + diagonal / 2 + slack) {
            return;
        }
        Vec in = jagged.edge(jagged.previous(i)).vector();
        Vec out = jagged.edge(i).vector();
        double inLength = in.length();
        double outLength = out.length();
        if (in.cross(out) < -4 * slack * (inLength + outLength)) {
            return;
        }
        for (InscribedPolygon.Side side : small.sides()) {
            if (in.dot(side.normal()) <= inLength * side.spread() + 4 * slack
                    && out.dot(side.normal()) >= -outLength * side.spread() - 4 * slack) {
                cull(
                        Edge.between(
                                vertex.minus(side.edge().from()),
                                vertex.minus(side.edge().to())),
                        side.sagitta(),
                        i,
                        side.owner());
            }
        }
    }

    /** Follows the moves both ways from their nearest point. The true ones lie within {@code sagitta} of them. */
    private void cull(Edge moves, double sagitta, int i, int j) {
        double dx = moves.x2() - moves.x1();
        double dy = moves.y2() - moves.y1();
        double square = dx * dx + dy * dy;
        double nearest = square > 0 ? -(moves.x1() * dx + moves.y1() * dy) / square : 0;
        double foot = nearest < 0 ? 0 : nearest > 1 ? 1 : nearest;
        double x = moves.x1() + foot * dx;
        double y = moves.y1() + foot * dy;
        double reach = limit() + sagitta + 4 * slack;
        double room = reach * reach - x * x - y * y;
        if (room < 0) {
            return;
        }
        // Beyond this parameter, on either side, the moves are longer than the best so far.
        double past = Math.abs(foot - nearest);
        double range = Math.sqrt(past * past + room / square) - past;
        double forth = foot < 1
                ? blockers.firstOpen(x, y, dx, dy, Math.min(range, 1 - foot), sagitta, i)
                : Double.POSITIVE_INFINITY;
        double back = foot > 0
                ? blockers.firstOpen(x, y, -dx, -dy, Math.min(range, foot), sagitta, i)
                : Double.POSITIVE_INFINITY;
        double open = forth < back ? forth : -back;
        if (Double.isFinite(open)) {
            double distance = Vec.length(x + open * dx, y + open * dy);
            survivors.add(new Survivor(i, j, distance - sagitta - 4 * slack));
            unverified = defers ? Math.min(unverified, distance + CUSHION * solver.margin()) : unverified;
        }
    }
}
