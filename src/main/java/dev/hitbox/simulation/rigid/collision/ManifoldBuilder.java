package dev.hitbox.simulation.rigid.collision;

import dev.hitbox.geometry.Vec;
import dev.hitbox.simulation.rigid.collision.Manifold.Reference;
import dev.hitbox.simulation.rigid.shape.Hull;

/**
 * Makes the manifold of two hulls: the separating-axis test picks a reference face, and the incident edge of the other
 * hull is clipped to it.
 */
final class ManifoldBuilder {
    /** Of two faces that separate equally to within this share of the size, a's is taken, so that ties do not flicker. */
    private static final double FACE_BIAS = 1e-4;

    /** Corners that overlap sideways by less than this share of the size slip past each other. */
    private static final double GRAZE = 0.01;

    /** Above this many vertices, the deepest one is found by walking on from that of the last face. */
    private static final int FEW_VERTICES = 8;

    /** Round ends are the closest features once their direction is this far, in radians, from a face's normal. */
    private static final double OFF_FACE = 0.01;

    private int bestFace;

    /** Fills the manifold. Only a may be a half-plane; {@code size} is that of the smaller body. */
    void collide(Hull a, Hull b, double size, Manifold out) {
        if (a.isHalfPlane()) {
            clip(a, 0, b, out);
        } else if (b.size() == 1) {
            withCircle(a, b, out);
        } else if (a.size() == 1) {
            withCircle(b, a, out);
            out.flip();
        } else {
            double byA = maxSeparation(a, b);
            int faceOfA = bestFace;
            if (maxSeparation(b, a) > byA + FACE_BIAS * size) {
                onFace(b, bestFace, a, size, out);
                out.flip();
            } else {
                onFace(a, faceOfA, b, size, out);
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

    private void withCircle(Hull a, Hull circle, Manifold out) {
        int vertex = 0;
        if (a.size() > 1) {
            double gap = maxSeparation(a, circle);
            double along = a.along(bestFace, circle.x(0), circle.y(0));
            if ((gap <= 0 && a.size() > 2) || (along >= 0 && along <= a.length(bestFace))) {
                out.reset(a.normalX(bestFace), a.normalY(bestFace), gap - a.radius() - circle.radius(), Reference.A);
                out.add(circle.x(0), circle.y(0), gap, a.radius(), circle.radius());
                return;
            }
            vertex = along < 0 ? bestFace : a.next(bestFace);
        }
        betweenVertices(a, vertex, circle, 0, out);
    }

    private static void betweenVertices(Hull a, int i, Hull b, int k, Manifold out) {
        double dx = b.x(k) - a.x(i);
        double dy = b.y(k) - a.y(i);
        double gap = Vec.length(dx, dy);
        out.reset(gap > 0 ? dx / gap : 1, gap > 0 ? dy / gap : 0, gap - a.radius() - b.radius(), Reference.NEITHER);
        out.add(b.x(k), b.y(k), gap, a.radius(), b.radius());
    }

    private static void onFace(Hull a, int face, Hull b, double size, Manifold out) {
        int edge = clip(a, face, b, out);
        double radii = a.radius() + b.radius();
        if (radii > 0 && (out.count == 0 || out.distance + radii > 0)) {
            roundEnds(a, face, b, edge, out);
        } else if (radii == 0 && out.count == 2 && grazes(a, b, GRAZE * size, out)) {
            out.count = 0;
        }
    }

    /** Replaces the manifold if the closest features of two disjoint cores are ends of the clipped edges. */
    private static void roundEnds(Hull a, int face, Hull b, int edge, Manifold out) {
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
        if (out.count == 0 || (Math.min(beyondA, beyondB) >= 0 && Math.max(beyondA, beyondB) > OFF_FACE * least)) {
            betweenVertices(a, i, b, k, out);
        }
    }

    private static double beyondEnd(Hull hull, int face, int end, double x, double y) {
        double along = hull.along(face, x, y);
        return end == face ? -along : along - hull.length(face);
    }

    private static boolean grazes(Hull a, Hull b, double tolerance, Manifold manifold) {
        double tx = -manifold.normalY;
        double ty = manifold.normalX;
        return (manifold.x[1] - manifold.x[0]) * tx + (manifold.y[1] - manifold.y[0]) * ty < tolerance
                && Math.min(a.extent(tx, ty) + b.extent(-tx, -ty), a.extent(-tx, -ty) + b.extent(tx, ty)) < tolerance;
    }

    /**
     * Fills the manifold with the part of b's incident edge that lies over a face of a, which may be none.
     *
     * @return the incident edge
     */
    static int clip(Hull a, int face, Hull b, Manifold out) {
        double nx = a.normalX(face);
        double ny = a.normalY(face);
        int deepest = b.support(-nx, -ny);
        int before = b.previous(deepest);
        boolean facesMore =
                nx * b.normalX(before) + ny * b.normalY(before) < nx * b.normalX(deepest) + ny * b.normalY(deepest);
        int high = facesMore ? before : deepest;
        int low = b.next(high);
        out.reset(nx, ny, a.above(face, b.x(deepest), b.y(deepest)) - a.radius() - b.radius(), Reference.A);

        double from = a.along(face, b.x(low), b.y(low));
        double to = a.along(face, b.x(high), b.y(high));
        double start = a.isHalfPlane() ? Double.NEGATIVE_INFINITY : 0;
        double end = a.isHalfPlane() ? Double.POSITIVE_INFINITY : a.length(face);
        if (to < start || from > end) {
            return high;
        }
        if (to > from) {
            addAlong(a, face, b, low, high, from < start ? (start - from) / (to - from) : 0, out);
            addAlong(a, face, b, high, low, to > end ? (to - end) / (to - from) : 0, out);
        } else {
            addAlong(a, face, b, deepest, deepest, 0, out);
        }
        return high;
    }

    private static void addAlong(Hull a, int face, Hull b, int from, int to, double share, Manifold out) {
        double x = b.x(from) + share * (b.x(to) - b.x(from));
        double y = b.y(from) + share * (b.y(to) - b.y(from));
        out.add(x, y, a.above(face, x, y), a.radius(), b.radius());
    }
}
