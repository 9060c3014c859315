package dev.hitbox.query.paths.search;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Transform;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.cast.ShapeCast;
import dev.hitbox.query.paths.Waypoint;

/**
 * A mover between two waypoints.
 *
 * @param envelope holds the shape at every angle of the leg, relative to the mover's position
 * @param magnitude the size of the coordinates that the leg's rounding errors go by
 */
record Leg(PreparedMover mover, int number, Waypoint from, Waypoint to, Bounds envelope, double magnitude) {
    static Leg of(PreparedMover mover, int number) {
        Waypoint from = mover.waypoint(number);
        Waypoint to = mover.waypoint(number + 1);
        Bounds envelope = envelope(mover.pieces().shape().bounds(), from.angleDegrees(), to.angleDegrees());
        double magnitude = Math.max(
                envelope.magnitude(),
                ShapeCast.magnitude(
                        envelope.translated(from.position()), to.position().minus(from.position())));
        return new Leg(mover, number, from, to, envelope.grown(4 * Tolerance.ROUNDING.at(magnitude)), magnitude);
    }

    /** A turning corner strays from its chord by at most the sagitta, and never leaves its circle. */
    private static Bounds envelope(Bounds shape, double fromDegrees, double toDegrees) {
        Bounds first = turned(shape, fromDegrees);
        if (fromDegrees == toDegrees) {
            return first;
        }
        double arm = Vec.length(Math.max(-shape.minX(), shape.maxX()), Math.max(-shape.minY(), shape.maxY()));
        double turn = StrictMath.toRadians(toDegrees - fromDegrees);
        Bounds chords = first.union(turned(shape, toDegrees)).grown(arm * turn * turn / 8);
        return new Bounds(
                Math.max(-arm, chords.minX()),
                Math.max(-arm, chords.minY()),
                Math.min(arm, chords.maxX()),
                Math.min(arm, chords.maxY()));
    }

    private static Bounds turned(Bounds box, double degrees) {
        Transform turn = Transform.of(0, 0, degrees);
        return Bounds.between(turn.apply(new Vec(box.minX(), box.minY())), turn.apply(new Vec(box.maxX(), box.maxY())))
                .union(Bounds.between(
                        turn.apply(new Vec(box.minX(), box.maxY())), turn.apply(new Vec(box.maxX(), box.minY()))));
    }

    double start() {
        return from.time();
    }

    double end() {
        return to.time();
    }

    boolean isLast() {
        return number == mover.legs() - 1;
    }

    Waypoint at(double time) {
        return from.toward(to, time);
    }

    Vec displacement() {
        return to.position().minus(from.position());
    }

    Bounds sweptBounds() {
        return envelope.translated(from.position()).union(envelope.translated(to.position()));
    }

    /** How far the mover's place is in doubt because times are rounded, which matters for times since an epoch. */
    double timingError() {
        double rounding = Math.ulp(Math.max(Math.abs(start()), Math.abs(end())));
        return end() > start() ? 2 * displacement().length() * (rounding / (end() - start())) : 0;
    }
}
