package dev.hitbox.query.paths;

import dev.hitbox.geometry.Transform;
import dev.hitbox.geometry.Vec;

/** Where a mover's origin is at a time, and how far the mover has turned about it. The angle is not wrapped. */
public record Waypoint(double time, double x, double y, double angleDegrees) {
    /** The place of an obstacle, which is given in the world's frame. */
    public static final Waypoint ORIGIN = new Waypoint(0, 0, 0, 0);

    public Vec position() {
        return new Vec(x, y);
    }

    Waypoint withTime(double other) {
        return new Waypoint(other, x, y, angleDegrees);
    }

    public Waypoint withAngle(double degrees) {
        return new Waypoint(time, x, y, degrees);
    }

    public Transform transform() {
        return Transform.of(x, y, angleDegrees);
    }

    /** The linear interpolation at a time up to the next waypoint's; exact at both ends. */
    public Waypoint toward(Waypoint next, double at) {
        if (at >= next.time) {
            return next;
        }
        double share = (at - time) / (next.time - time);
        return new Waypoint(
                at,
                x + share * (next.x - x),
                y + share * (next.y - y),
                angleDegrees + share * (next.angleDegrees - angleDegrees));
    }
}
