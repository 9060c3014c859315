package dev.hitbox.query.paths;

import dev.hitbox.geometry.Transform;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.convex.Convex;

/**
 * The motion of a shape a as seen from the frame of a shape b, while the place and the angle of each change linearly.
 * Its parameter runs from 0 to 1.
 */
final class RelativeMotion {
    /** From b's origin to a's, in the world's frame. */
    private final Vec startOffset;

    private final Vec endOffset;
    private final Turn turnA;
    private final Turn turnB;
    private final Transform atStart;
    private final Transform atEnd;

    private record Turn(double startDegrees, double degrees) {
        static Turn between(Waypoint from, Waypoint to) {
            return new Turn(from.angleDegrees(), to.angleDegrees() - from.angleDegrees());
        }

        double at(double s) {
            return startDegrees + s * degrees;
        }

        double radians() {
            return Math.abs(StrictMath.toRadians(degrees));
        }
    }

    RelativeMotion(Waypoint fromA, Waypoint toA, Waypoint fromB, Waypoint toB) {
        this(
                fromA.position().minus(fromB.position()),
                toA.position().minus(toB.position()),
                Turn.between(fromA, toA),
                Turn.between(fromB, toB));
    }

    private RelativeMotion(Vec startOffset, Vec endOffset, Turn turnA, Turn turnB) {
        this.startOffset = startOffset;
        this.endOffset = endOffset;
        this.turnA = turnA;
        this.turnB = turnB;
        atStart = place(0, startOffset);
        atEnd = place(1, endOffset);
    }

    /** The motion of b as seen from a. */
    RelativeMotion inverse() {
        return new RelativeMotion(startOffset.negated(), endOffset.negated(), turnB, turnA);
    }

    /** Takes a's own coordinates to b's. */
    Transform at(double s) {
        if (s == 0 || s == 1) {
            return s == 0 ? atStart : atEnd;
        }
        return place(s, startOffset.plus(endOffset.minus(startOffset), s));
    }

    private Transform place(double s, Vec offset) {
        double frame = turnB.at(s);
        Vec seen = frame == 0 ? offset : Transform.of(0, 0, -frame).apply(offset);
        return Transform.of(seen.x(), seen.y(), turnA.at(s) - frame);
    }

    /** A piece of a, in b's frame and with a margin round it. */
    Convex place(Convex piece, double s, double margin) {
        return Convex.hull(at(s).apply(piece.vertices()), piece.radius() + margin);
    }

    boolean isTranslation() {
        return turnA.degrees == 0 && turnB.degrees == 0;
    }

    /** The straight line from a's origin at the start to the same at the end, in b's frame. */
    Vec chord() {
        return atEnd.translation().minus(atStart.translation());
    }

    /** How far a turns against b, in radians. */
    double relativeTurn() {
        return Math.abs(StrictMath.toRadians(turnA.degrees - turnB.degrees));
    }

    /**
     * An upper bound on the acceleration of any point of a piece's core: its own centripetal acceleration, and the
     * centrifugal and Coriolis terms of b's turning frame. A point strays from its chord over a stretch h of the
     * parameter by at most this times h²/8.
     */
    double maxAcceleration(Convex piece) {
        double spin = turnB.radians();
        double coriolis = 2 * spin * endOffset.minus(startOffset).length();
        if (turnA.degrees == 0) {
            // The origin of a shape that does not turn may be anywhere, so its points are measured from b's instead.
            return spin == 0 ? 0 : coriolis + spin * spin * Math.max(arm(place(piece, 0, 0)), arm(place(piece, 1, 0)));
        }
        double centripetal = relativeTurn() * relativeTurn() * arm(piece);
        return centripetal + coriolis + spin * spin * Math.max(startOffset.length(), endOffset.length());
    }

    /** How far a piece's core reaches from the origin. */
    static double arm(Convex piece) {
        double arm = 0;
        for (int i = 0; i < piece.size(); i++) {
            arm = Math.max(arm, piece.vertices().get(i).length());
        }
        return arm;
    }
}
