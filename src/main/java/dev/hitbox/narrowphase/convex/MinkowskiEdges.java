package dev.hitbox.narrowphase.convex;

import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.Edge;

/**
 * The sides of the Minkowski difference of two convex cores, counter-clockwise: their own edges, merged by angle. Two
 * points give no side, and one corner.
 *
 * <p>A side keeps the vector of the edge that it came from rather than the difference of its corners, so a short edge
 * has a true normal however far away the other shape is.
 */
final class MinkowskiEdges {
    private static final int STRIDE = 5;

    /** For each side: the x and y of its first corner, its vector's x and y, and its length. */
    private final double[] table;

    private final int count;

    MinkowskiEdges(Convex a, Convex b) {
        int fromA = a.size() == 1 ? 0 : a.size();
        int fromB = b.size() == 1 ? 0 : b.size();
        count = fromA + fromB;
        table = new double[STRIDE * Math.max(1, count)];
        table[0] = a.vertices().x(0) - b.vertices().x(0);
        table[1] = a.vertices().y(0) - b.vertices().y(0);
        for (int i = 0, j = 0; i + j < count; ) {
            Vec edgeA = edge(a.vertices(), i);
            Vec edgeB = edge(b.vertices(), b.greatest() + j).negated();
            boolean takeA = j == fromB || (i < fromA && comesFirst(edgeA, edgeB));
            Vec corner = a.vertices().get(i % a.size()).minus(b.vertices().get((b.greatest() + j) % b.size()));
            put(takeA ? i++ + j : i + j++, corner, takeA ? edgeA : edgeB);
        }
    }

    int count() {
        return count;
    }

    /** The corner that lies farthest in a direction. */
    Vec extreme(Vec axis) {
        int best = 0;
        for (int k = 1; k < count; k++) {
            best = corner(k).dot(axis) > corner(best).dot(axis) ? k : best;
        }
        return corner(best);
    }

    /** How far a point lies outside the line of a side. */
    double beyond(int k, Vec point) {
        int at = STRIDE * k;
        return Edge.offset(
                table[at + 2], table[at + 3], table[at + 4], point.x() - table[at], point.y() - table[at + 1]);
    }

    Vec corner(int k) {
        return new Vec(table[STRIDE * k], table[STRIDE * k + 1]);
    }

    Vec vector(int k) {
        return new Vec(table[STRIDE * k + 2], table[STRIDE * k + 3]);
    }

    double length(int k) {
        return table[STRIDE * k + 4];
    }

    Vec normal(int k) {
        return vector(k).unit().right();
    }

    int next(int k) {
        return k + 1 == count ? 0 : k + 1;
    }

    private void put(int k, Vec corner, Vec vector) {
        table[STRIDE * k] = corner.x();
        table[STRIDE * k + 1] = corner.y();
        table[STRIDE * k + 2] = vector.x();
        table[STRIDE * k + 3] = vector.y();
        table[STRIDE * k + 4] = vector.length();
    }

    private static Vec edge(Points ring, int i) {
        return ring.get((i + 1) % ring.size()).minus(ring.get(i % ring.size()));
    }

    /** In the order of a ring that starts at its least vertex: first the edges that head right, then the rest. */
    private static boolean comesFirst(Vec edge, Vec other) {
        return edge.headsRight() == other.headsRight() ? edge.cross(other) >= 0 : edge.headsRight();
    }
}
