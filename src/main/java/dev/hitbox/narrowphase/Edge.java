package dev.hitbox.narrowphase;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;

/** A directed segment, possibly of no length. A region that it bounds lies to its left. */
public record Edge(double x1, double y1, double x2, double y2) {
    public static Edge between(Vec from, Vec to) {
        return new Edge(from.x(), from.y(), to.x(), to.y());
    }

    /**
     * How far (x, y) lies to the right of the line through the origin along (dx, dy). Exactly 0 on lattice points of
     * the line, and exact throughout for a line along an axis.
     */
    public static double offset(double dx, double dy, double length, double x, double y) {
        if (dx == 0) {
            return dy > 0 ? x : -x;
        }
        if (dy == 0) {
            return dx > 0 ? -y : y;
        }
        return (x * dy - y * dx) / length;
    }

    public Vec from() {
        return new Vec(x1, y1);
    }

    public Vec to() {
        return new Vec(x2, y2);
    }

    public Vec vector() {
        return new Vec(x2 - x1, y2 - y1);
    }

    public double length() {
        return Vec.length(x2 - x1, y2 - y1);
    }

    public boolean isPoint() {
        return x1 == x2 && y1 == y2;
    }

    /** The unit normal on the right. */
    public Vec outward() {
        return vector().unit().right();
    }

    public Bounds bounds() {
        return Bounds.between(x1, y1, x2, y2);
    }

    public Points ends() {
        return Points.of(x1, y1, x2, y2);
    }

    public Edge translated(Vec by) {
        return new Edge(x1 + by.x(), y1 + by.y(), x2 + by.x(), y2 + by.y());
    }

    /** Positive for a point on the left. */
    public double side(double x, double y) {
        return (x2 - x1) * (y - y1) - (y2 - y1) * (x - x1);
    }

    public Vec nearestTo(Vec point) {
        if (endsBefore(point.x(), point.y())) {
            return to();
        }
        if (startsAfter(point.x(), point.y())) {
            return from();
        }
        return point.plus(outward(), -offset(x2 - x1, y2 - y1, length(), point.x() - x1, point.y() - y1));
    }

    public double distanceTo(Vec point) {
        return distanceTo(point.x(), point.y());
    }

    double distanceTo(double x, double y) {
        if (endsBefore(x, y)) {
            return Vec.length(x - x2, y - y2);
        }
        if (startsAfter(x, y)) {
            return Vec.length(x - x1, y - y1);
        }
        return Math.abs(offset(x2 - x1, y2 - y1, length(), x - x1, y - y1));
    }

    /** The gap to another edge or, negated, the shortest move that uncrosses the two. */
    public double signedDistanceTo(Edge other) {
        if (straddles(other) && other.straddles(this) && bounds().intersects(other.bounds())) {
            return -Math.min(shorterReach(other), other.shorterReach(this));
        }
        return Math.min(
                Math.min(distanceTo(other.x1, other.y1), distanceTo(other.x2, other.y2)),
                Math.min(other.distanceTo(x1, y1), other.distanceTo(x2, y2)));
    }

    /** A quick test that the other edge lies wholly more than {@code gap} to one side of this one's line. */
    public boolean clears(Edge other, double gap) {
        double first = side(other.x1, other.y1);
        double second = side(other.x2, other.y2);
        double least = gap * (Math.abs(x2 - x1) + Math.abs(y2 - y1));
        return (first > least && second > least) || (first < -least && second < -least);
    }

    private boolean straddles(Edge other) {
        return Math.signum(side(other.x1, other.y1)) * Math.signum(side(other.x2, other.y2)) < 0;
    }

    private double shorterReach(Edge other) {
        return Math.min(Math.abs(side(other.x1, other.y1)), Math.abs(side(other.x2, other.y2))) / length();
    }

    private boolean startsAfter(double x, double y) {
        return (x - x1) * (x2 - x1) + (y - y1) * (y2 - y1) <= 0;
    }

    private boolean endsBefore(double x, double y) {
        return (x - x2) * (x2 - x1) + (y - y2) * (y2 - y1) >= 0;
    }
}
