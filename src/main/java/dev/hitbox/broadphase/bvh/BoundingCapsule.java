package dev.hitbox.broadphase.bvh;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;

/** A bounding volume for a slender shape: all within {@code radius} of the segment {@code centre ± core / 2}. */
public record BoundingCapsule(Vec centre, Vec core, double radius) {
    /** Holds all within a margin of the points' hull. Its core joins two points that lie far apart. */
    public static BoundingCapsule around(Points points, double margin) {
        Vec from = farthest(points, points.get(0));
        Vec core = farthest(points, from).minus(from);
        Vec axis = core.unit();
        double length = core.length();
        double radius = 0;
        for (int i = 0; i < points.size(); i++) {
            Vec offset = points.get(i).minus(from);
            double beyond = Math.max(0, Math.max(-offset.dot(axis), offset.dot(axis) - length));
            radius = Math.max(radius, Vec.length(beyond, axis.cross(offset)));
        }
        return new BoundingCapsule(from.plus(core, 0.5), core, radius + margin);
    }

    private static Vec farthest(Points points, Vec from) {
        Vec best = from;
        double longest = 0;
        for (int i = 0; i < points.size(); i++) {
            double distance = points.get(i).minus(from).length();
            if (distance > longest) {
                longest = distance;
                best = points.get(i);
            }
        }
        return best;
    }

    /** That of its oriented box. */
    public double area() {
        return (core.length() + 2 * radius) * 2 * radius;
    }

    /** Its bounds in the frame whose x runs along a unit axis. */
    Bounds along(Vec axis) {
        return padded(centre, axis, Math.abs(core.dot(axis)) / 2 + radius, Math.abs(axis.cross(core)) / 2 + radius);
    }

    /** The same for an axis-aligned box. */
    static Bounds along(Bounds box, Vec axis) {
        double cos = Math.abs(axis.x()) / 2;
        double sin = Math.abs(axis.y()) / 2;
        return padded(
                box.center(), axis, cos * box.width() + sin * box.height(), sin * box.width() + cos * box.height());
    }

    /** Grown by the default tolerance, and by far more than the rotation rounds. */
    private static Bounds padded(Vec centre, Vec axis, double halfWidth, double halfHeight) {
        double x = centre.dot(axis);
        double y = axis.cross(centre);
        return new Bounds(x - halfWidth, y - halfHeight, x + halfWidth, y + halfHeight)
                .grown(4 * Tolerance.ROUNDING.at(Math.abs(x) + Math.abs(y) + halfWidth + halfHeight)
                        + Double.MIN_NORMAL);
    }
}
