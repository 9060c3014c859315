package dev.hitbox.narrowphase.penetration;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Effort;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.Edge;
import dev.hitbox.narrowphase.outline.Outline;

/**
 * Tells how far along a line the moves of a small convex polygon are blocked by an outline. The moves that one edge
 * blocks are convex: an intersection of half-planes, from the separating axis test. The edges that blocked last are
 * tried first, because neighbouring lines are blocked by the same few, and then the edges near by; only then is the
 * outline's BVH searched.
 */
final class BlockingEdgeCache {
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
     * The first t from 0 to {@code end} at which the move {@code (x, y) + t × (dx, dy)} is not known to be blocked, or
     * infinity if there is none.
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
        found = found || outline.anyNear(bounds.translated(new Vec(x, y)), effort, edge -> describe(edge, x, y, depth));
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
