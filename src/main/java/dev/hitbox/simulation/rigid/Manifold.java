package dev.hitbox.simulation.rigid;

import dev.hitbox.geometry.Vec;
import dev.hitbox.simulation.rigid.shape.Hull;

/**
 * The contact manifold of two hulls a and b: a normal and up to two points. The separating-axis test picks a reference
 * face, and the incident edge of the other hull is clipped to it. One instance is filled again and again.
 */
final class Manifold {
    /** Above this many vertices, the deepest one is found by walking on from that of the last face. */
    private static final int FEW_VERTICES = 8;

    /** Whose face the normal is. */
    enum Reference {
        A,
        B,
        /** Two vertices are the closest features. */
        NEITHER
    }

    /** A unit vector from a to b. */
    double normalX;

    double normalY;

    /** The gap between the hulls along the normal, negative if they overlap. It is set even without points. */
    double distance;

    int count;

    /** Midway between the surfaces, in order along the normal's left. */
    final double[] x = new double[2];

    final double[] y = new double[2];
    final double[] separation = new double[2];

    Reference reference = Reference.NEITHER;

    private int bestFace;

    void reset(double nx, double ny, double gap, Reference face) {
        normalX = nx;
        normalY = ny;
        distance = gap;
        reference = face;
        count = 0;
    }

    /** Adds the contact of a point of b's core, which is {@code coreGap} from a's core along the normal. */
    private void add(double coreX, double coreY, double coreGap, double radiusA, double radiusB) {
        double back = (coreGap - radiusA + radiusB) / 2;
        x[count] = coreX - normalX * back;
        y[count] = coreY - normalY * back;
        separation[count++] = coreGap - radiusA - radiusB;
    }

    /** Exchanges the roles of a and b. */
    void flip() {
        normalX = -normalX;
        normalY = -normalY;
        if (reference != Reference.NEITHER) {
            reference = reference == Reference.A ? Reference.B : Reference.A;
        }
        if (count == 2) {
            swap(x);
            swap(y);
            swap(separation);
        }
    }

    int deepest() {
        return count == 2 && separation[1] < separation[0] ? 1 : 0;
    }

    private static void swap(double[] pair) {
        double first = pair[0];
        pair[0] = pair[1];
        pair[1] = first;
    }

    /** Fills the manifold. Only a may be a half-plane; {@code size} is that of the smaller body. */
    void collide(Hull a, Hull b, double size) {
        if (a.isHalfPlane()) {
            clip(a, 0, b);
        } else if (b.size() == 1) {
            withCircle(a, b);
        } else if (a.size() == 1) {
            withCircle(b, a);
            flip();
        } else {
            double byA = maxSeparation(a, b);
            int faceOfA = bestFace;
            if (maxSeparation(b, a) > byA + Tolerances.FACE_BIAS * size) {
                onFace(b, bestFace, a, size);
                flip();
            } else {
                onFace(a, faceOfA, b, size);
            }
        }
    }

    /** The greatest gap between the cores along a normal of a, whose face is left in {@link #bestFace}. */
    private double maxSeparation(Hull a, Hull b) {
        boolean walk = b.size() > FEW_VERTICES && a.size() > FEW_VERTICES;
        double best = Double.NEGATIVE_INFINITY;
        int deepest = 0;
        bestFace = 0;
        for (int face = 0; face < a.size(); face++) {
            double nx = a.normalX(face);
            double ny = a.normalY(face);
            double gap;
            if (walk) {
                deepest = face > 0 ? descend(b, deepest, nx, ny) : b.support(-nx, -ny);
                gap = a.above(face, b.x(deepest), b.y(deepest));
            } else {
                gap = -b.coreExtent(-nx, -ny) - (nx * a.x(face) + ny * a.y(face));
            }
            if (gap > best) {
                best = gap;
                bestFace = face;
            }
        }
        return best;
    }

    /** Walks on while the edge ahead descends along n. Normals tell that even where an edge is too short to. */
    private static int descend(Hull hull, int from, double nx, double ny) {
        int i = from;
        for (int left = hull.size(); left > 0 && hull.normalX(i) * ny - hull.normalY(i) * nx < 0; left--) {
            i = hull.next(i);
        }
        return i;
    }

    private void withCircle(Hull a, Hull circle) {
        int vertex = 0;
        if (a.size() > 1) {
            double gap = maxSeparation(a, circle);
            double along = a.along(bestFace, circle.x(0), circle.y(0));
            if ((gap <= 0 && a.size() > 2) || (along >= 0 && along <= a.length(bestFace))) {
                reset(a.normalX(bestFace), a.normalY(bestFace), gap - a.radius() - circle.radius(), Reference.A);
                add(circle.x(0), circle.y(0), gap, a.radius(), circle.radius());
                return;
            }
            vertex = along < 0 ? bestFace : a.next(bestFace);
        }
        betweenVertices(a, vertex, circle, 0);
    }

    private void betweenVertices(Hull a, int i, Hull b, int k) {
        betweenDiscs(a.x(i), a.y(i), a.radius(), b.x(k), b.y(k), b.radius());
    }

    /** Fills the manifold of two circles. */
    void betweenDiscs(double ax, double ay, double radiusA, double bx, double by, double radiusB) {
        double dx = bx - ax;
        double dy = by - ay;
        double gap = Vec.length(dx, dy);
        reset(gap > 0 ? dx / gap : 1, gap > 0 ? dy / gap : 0, gap - radiusA - radiusB, Reference.NEITHER);
        add(bx, by, gap, radiusA, radiusB);
    }

    private void onFace(Hull a, int face, Hull b, double size) {
        int edge = clip(a, face, b);
        double radii = a.radius() + b.radius();
        if (radii > 0 && (count == 0 || distance + radii > 0)) {
            roundEnds(a, face, b, edge);
        } else if (radii == 0 && count == 2 && grazes(a, b, Tolerances.GRAZE * size)) {
            count = 0;
        }
    }

    /** Replaces the manifold if the closest features of two disjoint cores are ends of the clipped edges. */
    private void roundEnds(Hull a, int face, Hull b, int edge) {
        int i = face;
        int k = edge;
        double least = Double.POSITIVE_INFINITY;
        for (int ends = 0; ends < 4; ends++) {
            int ofA = ends < 2 ? face : a.next(face);
            int ofB = ends % 2 == 0 ? edge : b.next(edge);
            double gap = Vec.length(b.x(ofB) - a.x(ofA), b.y(ofB) - a.y(ofA));
            if (gap < least) {
                least = gap;
                i = ofA;
                k = ofB;
            }
        }
        double beyondA = beyondEnd(a, face, i, b.x(k), b.y(k));
        double beyondB = beyondEnd(b, edge, k, a.x(i), a.y(i));
        if (count == 0
                || (Math.min(beyondA, beyondB) >= 0 && Math.max(beyondA, beyondB) > Tolerances.OFF_FACE * least)) {
            betweenVertices(a, i, b, k);
        }
    }

    private static double beyondEnd(Hull hull, int face, int end, double x, double y) {
        double along = hull.along(face, x, y);
        return end == face ? -along : along - hull.length(face);
    }

    private boolean grazes(Hull a, Hull b, double tolerance) {
        double tx = -normalY;
        double ty = normalX;
        return (x[1] - x[0]) * tx + (y[1] - y[0]) * ty < tolerance
                && Math.min(a.extent(tx, ty) + b.extent(-tx, -ty), a.extent(-tx, -ty) + b.extent(tx, ty)) < tolerance;
    }

    /**
     * Fills the manifold with the part of b's incident edge that lies over a face of a, which may be none.
     *
     * @return the incident edge
     */
    int clip(Hull a, int face, Hull b) {
        double nx = a.normalX(face);
        double ny = a.normalY(face);
        int deepest = b.support(-nx, -ny);
        int before = b.previous(deepest);
        boolean facesMore =
                nx * b.normalX(before) + ny * b.normalY(before) < nx * b.normalX(deepest) + ny * b.normalY(deepest);
        int high = facesMore ? before : deepest;
        int low = b.next(high);
        reset(nx, ny, a.above(face, b.x(deepest), b.y(deepest)) - a.radius() - b.radius(), Reference.A);

        double from = a.along(face, b.x(low), b.y(low));
        double to = a.along(face, b.x(high), b.y(high));
        double start = a.isHalfPlane() ? Double.NEGATIVE_INFINITY : 0;
        double end = a.isHalfPlane() ? Double.POSITIVE_INFINITY : a.length(face);
        if (to < start || from > end) {
            return high;
        }
        if (to > from) {
            addAlong(a, face, b, low, high, from < start ? (start - from) / (to - from) : 0);
            addAlong(a, face, b, high, low, to > end ? (to - end) / (to - from) : 0);
        } else {
            addAlong(a, face, b, deepest, deepest, 0);
        }
        return high;
    }

    private void addAlong(Hull a, int face, Hull b, int from, int to, double fraction) {
        double px = b.x(from) + fraction * (b.x(to) - b.x(from));
        double py = b.y(from) + fraction * (b.y(to) - b.y(from));
        add(px, py, a.above(face, px, py), a.radius(), b.radius());
    }
}
