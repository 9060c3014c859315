package dev.hitbox.narrowphase.convex;

import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.Edge;

/**
 * A line clipped to a convex figure: the interval of distances along it that lie inside, built up from the figure's
 * sides and rounded corners. Whether a side is met depends only on which side of the line its ends lie, so a line
 * cannot slip between neighbouring sides, however nearly parallel it is to them.
 */
public final class LineClip {
    private final Vec origin;
    private final Vec direction;
    private double enter = Double.POSITIVE_INFINITY;
    private double exit = Double.NEGATIVE_INFINITY;
    private double reachLeft = Double.NEGATIVE_INFINITY;
    private double reachRight = Double.NEGATIVE_INFINITY;

    /** An empty interval on the line through {@code origin} along a unit {@code direction}. */
    LineClip(Vec origin, Vec direction) {
        this.origin = origin;
        this.direction = direction;
    }

    /** Through everything within {@code radius} of an edge; a corner that is missed by {@code graze} counts. */
    public static LineClip through(Edge edge, double radius, double graze, Vec origin, Vec direction) {
        var clip = new LineClip(origin, direction);
        clip.addCorner(edge.from(), radius, graze);
        if (!edge.isPoint()) {
            clip.addCorner(edge.to(), radius, graze);
            clip.addSide(edge.from(), edge.to(), edge.vector(), radius);
            clip.addSide(edge.to(), edge.from(), edge.vector().negated(), radius);
        }
        return clip;
    }

    void addCorner(Vec center, double radius, double graze) {
        Vec relative = center.minus(origin);
        double across = direction.cross(relative);
        reachLeft = Math.max(reachLeft, across + radius);
        reachRight = Math.max(reachRight, radius - across);
        if (Math.abs(across) <= radius + graze) {
            // A line that is tangent but for rounding would otherwise cut a chord of that error's square root.
            double noise = Math.min(graze, Tolerance.ROUNDING.at(Math.abs(center.x()) + Math.abs(center.y()) + radius));
            double half = radius - Math.abs(across) <= noise ? 0 : Math.sqrt((radius - across) * (radius + across));
            include(direction.dot(relative) - half);
            include(direction.dot(relative) + half);
        }
    }

    /** Adds the side from one corner to the next along {@code vector}, moved outward by {@code radius}. */
    void addSide(Vec from, Vec to, Vec vector, double radius) {
        Vec outward = vector.unit().right();
        Vec start = from.minus(origin).plus(outward, radius);
        Vec end = to.minus(origin).plus(outward, radius);
        if ((direction.cross(start) < 0) == (direction.cross(end) < 0)) {
            return;
        }
        double first = direction.dot(start);
        double last = direction.dot(end);
        double closing = direction.dot(outward);
        double along = closing == 0 ? first : start.dot(outward) / closing;
        include(Math.max(Math.min(first, last), Math.min(along, Math.max(first, last))));
    }

    /** Positive infinity if the line misses the figure. */
    public double enter() {
        return enter;
    }

    /** Negative infinity if the line misses the figure. */
    public double exit() {
        return exit;
    }

    /** The height of the smaller of the two parts into which the line cuts the figure; negative if it misses. */
    public double depth() {
        return Math.min(reachLeft, reachRight);
    }

    private void include(double distance) {
        enter = Math.min(enter, distance);
        exit = Math.max(exit, distance);
    }
}
