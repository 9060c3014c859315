package dev.hitbox.narrowphase.penetration;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.EdgeBvh;
import dev.hitbox.geometry.Effort;
import dev.hitbox.geometry.TraversalMetric;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.Edge;
import dev.hitbox.narrowphase.outline.Outline;
import dev.hitbox.narrowphase.outline.OutlinePair;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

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
                int i = smallIsB ? survivor.jagged : survivor.small;
                exact.gather(pair, i, smallIsB ? survivor.small : survivor.jagged, solver.bound());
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
                    Vec from = edge.from().plus(along, start).minus(support);
                    cull(Edge.between(from, edge.to().plus(along, -end).minus(support)), 0, i, j);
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
                Vec from = vertex.minus(side.edge().from());
                cull(Edge.between(from, vertex.minus(side.edge().to())), side.sagitta(), i, side.owner());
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

    /**
     * Tells how far along a line the moves of a small convex polygon are blocked by an outline. The moves that one edge
     * blocks are convex: an intersection of half-planes, from the separating axis test. The edges that blocked last are
     * tried first, because neighbouring lines are blocked by the same few, and then the edges near by; only then is the
     * outline's BVH searched.
     */
    private static final class BlockingEdgeCache {
        private static final int CAPACITY = 12;

        /** Edges to either side along the outline that are tried before its BVH. */
        private static final int NEIGHBOURS = 16;

        /** A blocker's first numbers: the edge's normal and the range of moves along it. Then comes a bound for each side.
         */
        private static final int HEADER = 4;

        private final Outline outline;
        private final Bounds bounds;
        private final Vec center;
        private final double inradius;
        private final double radiusSquared;
        private final double margin;
        private final Effort effort;
        private final double[] normalX;
        private final double[] normalY;
        private final double[] cornerX;
        private final double[] cornerY;

        /** Most recently used first. The one after the last in use is scratch space. */
        private final double[][] blockers;

        private int count;

        /** A move counts as blocked only where an edge is more than {@code margin} deep in the polygon. */
        BlockingEdgeCache(Outline outline, InscribedPolygon polygon, double margin, Effort effort) {
            this.outline = outline;
            this.bounds = polygon.core().tree().bounds().grown(polygon.core().radius());
            this.center = polygon.center();
            this.inradius = polygon.inradius();
            this.radiusSquared = polygon.sides().stream()
                    .map(side -> side.edge().from().minus(center))
                    .mapToDouble(v -> v.dot(v))
                    .max()
                    .orElseThrow();
            this.margin = margin;
            this.effort = effort;
            int sides = polygon.sides().size();
            normalX = new double[sides];
            normalY = new double[sides];
            cornerX = new double[sides];
            cornerY = new double[sides];
            for (int k = 0; k < sides; k++) {
                InscribedPolygon.Side side = polygon.sides().get(k);
                normalX[k] = side.normal().x();
                normalY[k] = side.normal().y();
                cornerX[k] = side.edge().x1();
                cornerY[k] = side.edge().y1();
            }
            blockers = new double[CAPACITY + 1][HEADER + sides];
        }

        /**
         * The first t from 0 to {@code end} at which the move {@code (x, y) + t × (dx, dy)} is not known to be blocked,
         * or infinity if there is none.
         *
         * @param extra how much deeper an edge must be, so that it blocks all moves this near to the line
         * @param near an edge beside the line
         */
        double firstOpen(double x, double y, double dx, double dy, double end, double extra, int near) {
            for (double t = 0; t <= end; ) {
                double atX = x + t * dx;
                double atY = y + t * dy;
                double depth = extra + 2 * margin;
                double blocked;
                if (findCached(atX, atY, depth) || findInOutline(atX, atY, depth, near)) {
                    blocked = exit(blockers[0], atX, atY, dx, dy, extra + margin);
                } else if (inradius > 4 * depth && outline.enclosesNearby(center.plus(new Vec(atX, atY)), effort)) {
                    // It is buried in the region, and no edge is near enough for its centre to come out sooner.
                    blocked = (inradius - 2 * depth) / Vec.length(dx, dy);
                } else {
                    return t;
                }
                t = Math.max(Math.nextUp(t), t + blocked);
            }
            return Double.POSITIVE_INFINITY;
        }

        private boolean findCached(double x, double y, double depth) {
            effort.add(Effort.VISIT);
            for (int i = 0; i < count; i++) {
                if (blocks(blockers[i], x, y, depth)) {
                    moveToFront(i);
                    return true;
                }
            }
            return false;
        }

        private boolean findInOutline(double x, double y, double depth, int near) {
            boolean found = false;
            int first = Math.max(0, near - NEIGHBOURS);
            for (int i = Math.min(outline.size() - 1, near + NEIGHBOURS); i >= first && !found; i--) {
                found = describe(outline.edge(i), x, y, depth);
            }
            effort.add(Effort.TEST);
            found = found
                    || outline.anyNear(bounds.translated(new Vec(x, y)), effort, edge -> describe(edge, x, y, depth));
            if (found) {
                moveToFront(count);
                count = Math.min(CAPACITY, count + 1);
            }
            return found;
        }

        /** Fills in the scratch blocker, as far as it takes to tell whether it blocks this move. */
        private boolean describe(Edge edge, double x, double y, double depth) {
            if (!isInReach(edge, center.x() + x, center.y() + y)) {
                return false;
            }
            double[] blocker = blockers[count];
            double length = edge.length();
            double nx = (edge.y2() - edge.y1()) / length;
            double ny = (edge.x1() - edge.x2()) / length;
            double low = Double.POSITIVE_INFINITY;
            double high = Double.NEGATIVE_INFINITY;
            for (int k = 0; k < cornerX.length; k++) {
                double onto = nx * (edge.x1() - cornerX[k]) + ny * (edge.y1() - cornerY[k]);
                low = onto < low ? onto : low;
                high = onto > high ? onto : high;
            }
            double across = nx * x + ny * y;
            if (across <= low + depth || across >= high - depth) {
                return false;
            }
            blocker[0] = nx;
            blocker[1] = ny;
            blocker[2] = low;
            blocker[3] = high;
            for (int k = 0; k < cornerX.length; k++) {
                double first = normalX[k] * (edge.x1() - cornerX[k]) + normalY[k] * (edge.y1() - cornerY[k]);
                double second = normalX[k] * (edge.x2() - cornerX[k]) + normalY[k] * (edge.y2() - cornerY[k]);
                blocker[HEADER + k] = first < second ? first : second;
            }
            return blocks(blocker, x, y, depth);
        }

        /** A quick test against the circle round the polygon, with its centre here. */
        private boolean isInReach(Edge edge, double x, double y) {
            double dx = edge.x2() - edge.x1();
            double dy = edge.y2() - edge.y1();
            double square = dx * dx + dy * dy;
            double across = edge.side(x, y);
            double along = (x - edge.x1()) * dx + (y - edge.y1()) * dy;
            double past = along < 0 ? along : along > square ? along - square : 0;
            return across * across + past * past < radiusSquared * square;
        }

        private boolean blocks(double[] blocker, double x, double y, double depth) {
            double across = blocker[0] * x + blocker[1] * y;
            if (!(across > blocker[2] + depth && across < blocker[3] - depth)) {
                return false;
            }
            for (int k = 0; k < normalX.length; k++) {
                if (normalX[k] * x + normalY[k] * y <= blocker[HEADER + k] + depth) {
                    return false;
                }
            }
            return true;
        }

        /** How far a blocked move can go on before the edge is no longer this deep. */
        private double exit(double[] blocker, double x, double y, double dx, double dy, double depth) {
            double across = blocker[0] * x + blocker[1] * y;
            double speed = blocker[0] * dx + blocker[1] * dy;
            double exit = (speed > 0 ? blocker[3] - depth - across : across - blocker[2] - depth) / Math.abs(speed);
            for (int k = 0; k < normalX.length; k++) {
                double closing = -(normalX[k] * dx + normalY[k] * dy);
                double room = normalX[k] * x + normalY[k] * y - blocker[HEADER + k] - depth;
                if (room < exit * closing) {
                    exit = room / closing;
                }
            }
            return exit;
        }

        private void moveToFront(int index) {
            double[] blocker = blockers[index];
            for (int i = index; i > 0; i--) {
                blockers[i] = blockers[i - 1];
            }
            blockers[0] = blocker;
        }
    }

    /**
     * A small convex shape as a polygon inside it: the shape itself, or chords of its arcs.
     *
     * @param core the shape's own outline
     */
    record InscribedPolygon(Outline core, List<Side> sides) {
        private static final int MAX_VERTICES = 32;
        private static final int CHORDS_PER_HALF_TURN = 6;
        private static final Vec HALF_STEP = Vec.atDegrees(90.0 / CHORDS_PER_HALF_TURN);

        /**
         * A side, counter-clockwise.
         *
         * @param owner the edge of the core that it runs along, or the vertex that it goes round
         * @param spread the sine of the greatest angle between its normal and that of the outline beside it
         * @param sagitta how far that outline lies beyond it
         */
        record Side(Edge edge, Vec normal, int owner, double spread, double sagitta) {}

        /** Null unless the shape is convex, has area, and has few vertices. */
        static @Nullable InscribedPolygon of(Outline shape, double slack) {
            if (shape.radius() > 0) {
                return ofRound(shape);
            }
            if (!shape.isFilled() || shape.size() > MAX_VERTICES) {
                return null;
            }
            var sides = new ArrayList<Side>();
            for (int j = 0; j < shape.size(); j++) {
                Edge edge = shape.edge(j);
                Vec normal = edge.outward();
                for (int k = 0; k < shape.size(); k++) {
                    if (shape.vertex(k).minus(edge.from()).dot(normal) > slack) {
                        return null;
                    }
                }
                sides.add(new Side(edge, normal, j, 0, 0));
            }
            return new InscribedPolygon(shape, sides);
        }

        private static InscribedPolygon ofRound(Outline shape) {
            var sides = new ArrayList<Side>();
            Edge axis = shape.edge(0);
            double radius = shape.radius();
            for (int end = 0; end < 2; end++) {
                int owner = end == 0 ? shape.size() - 1 : 0;
                Vec center = shape.vertex(owner);
                Vec from = end == 0 ? axis.outward() : axis.outward().negated();
                if (!axis.isPoint()) {
                    Edge along = end == 0 ? axis : Edge.between(axis.to(), axis.from());
                    sides.add(new Side(along.translated(from.times(radius)), from, 0, 0, 0));
                }
                for (int k = 0; k < CHORDS_PER_HALF_TURN; k++) {
                    Vec middle = from.rotated(HALF_STEP.x(), HALF_STEP.y());
                    Vec to = middle.rotated(HALF_STEP.x(), HALF_STEP.y());
                    Edge chord = Edge.between(center.plus(from, radius), center.plus(to, radius));
                    sides.add(new Side(chord, middle, owner, HALF_STEP.y(), radius * (1 - HALF_STEP.x())));
                    from = to;
                }
            }
            return new InscribedPolygon(shape, sides);
        }

        /** The mean of the corners. */
        Vec center() {
            return sides.stream()
                    .map(side -> side.edge.from())
                    .reduce(Vec.ZERO, Vec::plus)
                    .times(1.0 / sides.size());
        }

        /** The distance from the {@link #center} to the nearest side. */
        double inradius() {
            Vec center = center();
            return sides.stream()
                    .mapToDouble(side -> side.edge.from().minus(center).dot(side.normal))
                    .min()
                    .orElseThrow();
        }
    }
}
