package dev.hitbox.simulation.rigid.shape;

import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;

/**
 * A convex core with a radius, in a flat array: one vertex, the two ends of a segment, or a counter-clockwise ring.
 * Face i runs from vertex i to the next. A {@link Piece}'s hull never changes; a buffer is {@linkplain #place placed}
 * again and again, so that collision detection allocates nothing.
 */
public final class Hull {
    private static final int STRIDE = 4;

    /** The x and y of each vertex, then those of its face's outward normal. */
    private double[] data;

    private int size;
    private double radius;
    private boolean halfPlane;
    private double originX;
    private double originY;
    private double cos = 1;
    private double sin;

    /** An empty buffer. */
    public Hull() {
        data = new double[0];
    }

    Hull(Points ring, double radius) {
        this.size = ring.size();
        this.radius = radius;
        data = new double[STRIDE * size];
        for (int i = 0; i < size; i++) {
            set(i, ring.get(i), ring.get(next(i)).minus(ring.get(i)).unit().right());
        }
    }

    /** All that lies behind a line, as one face without ends. */
    static Hull halfPlane(Vec point, Vec outward) {
        var hull = new Hull(Points.of(point.x(), point.y()), 0);
        hull.set(0, point, outward);
        hull.halfPlane = true;
        return hull;
    }

    private void set(int i, Vec vertex, Vec normal) {
        data[STRIDE * i] = vertex.x();
        data[STRIDE * i + 1] = vertex.y();
        data[STRIDE * i + 2] = normal.x();
        data[STRIDE * i + 3] = normal.y();
    }

    /** Becomes {@code local}, turned about the origin and then moved. */
    public Hull place(Hull local, double x, double y, double cos, double sin) {
        if (data.length < local.data.length) {
            data = new double[local.data.length];
        }
        size = local.size;
        radius = local.radius;
        originX = x;
        originY = y;
        this.cos = cos;
        this.sin = sin;
        double[] from = local.data;
        for (int k = 0; k < from.length; k += STRIDE) {
            data[k] = x + (cos * from[k] - sin * from[k + 1]);
            data[k + 1] = y + (sin * from[k] + cos * from[k + 1]);
            data[k + 2] = cos * from[k + 2] - sin * from[k + 3];
            data[k + 3] = sin * from[k + 2] + cos * from[k + 3];
        }
        return this;
    }

    public int size() {
        return size;
    }

    public double radius() {
        return radius;
    }

    public boolean isHalfPlane() {
        return halfPlane;
    }

    public int next(int i) {
        return i + 1 == size ? 0 : i + 1;
    }

    public int previous(int i) {
        return (i == 0 ? size : i) - 1;
    }

    public double x(int i) {
        return data[STRIDE * i];
    }

    public double y(int i) {
        return data[STRIDE * i + 1];
    }

    public double normalX(int face) {
        return data[STRIDE * face + 2];
    }

    public double normalY(int face) {
        return data[STRIDE * face + 3];
    }

    /** How far a point lies outside the line of a face of the core. */
    public double above(int face, double x, double y) {
        return normalX(face) * (x - x(face)) + normalY(face) * (y - y(face));
    }

    /** How far a point lies along a face, from its first vertex. */
    public double along(int face, double x, double y) {
        return normalX(face) * (y - y(face)) - normalY(face) * (x - x(face));
    }

    public double length(int face) {
        return along(face, x(next(face)), y(next(face)));
    }

    /** The vertex that lies farthest in a direction. */
    public int support(double dx, double dy) {
        int best = 0;
        double farthest = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < size; i++) {
            double reach = dx * x(i) + dy * y(i);
            if (reach > farthest) {
                farthest = reach;
                best = i;
            }
        }
        return best;
    }

    /** The greatest projection of the core on a direction. Unlike {@link #support} it has no branch to mispredict. */
    public double coreExtent(double dx, double dy) {
        double[] xy = data;
        double farthest = dx * xy[0] + dy * xy[1];
        for (int k = STRIDE; k < STRIDE * size; k += STRIDE) {
            farthest = Math.max(farthest, dx * xy[k] + dy * xy[k + 1]);
        }
        return farthest;
    }

    /** The same with the radius, for a unit direction. */
    public double extent(double dx, double dy) {
        return coreExtent(dx, dy) + radius;
    }

    /** Whether a point is in the core, with each face and each end of a segment moved out by a tolerance. */
    public boolean coreContains(double x, double y, double tolerance) {
        for (int face = 0; face < size; face++) {
            if (above(face, x, y) > tolerance || (size <= 2 && along(face, x, y) < -tolerance)) {
                return false;
            }
        }
        return size > 1 || Vec.length(x - x(0), y - y(0)) <= tolerance;
    }

    /** A point of the world, in the frame of the hull that was placed. */
    public Vec localPoint(Vec point) {
        return localDirection(point.minus(new Vec(originX, originY)));
    }

    public Vec localDirection(Vec direction) {
        return direction.rotated(cos, -sin);
    }
}
