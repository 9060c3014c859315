package dev.hitbox.simulation.rigid;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.simulation.result.Event;
import dev.hitbox.simulation.rigid.shape.Hull;
import dev.hitbox.simulation.rigid.shape.Piece;
import dev.hitbox.simulation.rigid.shape.PieceSet;
import org.jspecify.annotations.Nullable;

/** A convex piece attached to a body or to the ground, with its hull and its bounds in the world. */
final class Fixture {
    final Piece piece;
    final RigidBody body;

    /** The pieces that it may share a seam with; null for a wall or a body of one piece. */
    final @Nullable PieceSet siblings;

    /** At the start of the tick. */
    final Hull hull;

    final boolean oneWay;

    /** The fat box, which holds the swept bounds with room to move in. It is empty until the first tick. */
    private double fatMinX = Double.POSITIVE_INFINITY;

    private double fatMinY;
    private double fatMaxX;
    private double fatMaxY;

    /** The swept bounds: all that it covers on the path for which its contacts were found, and a margin. */
    private double minX;

    private double minY;
    private double maxX;
    private double maxY;

    Fixture(Piece piece, RigidBody body, @Nullable PieceSet set, boolean oneWay) {
        this.piece = piece;
        this.body = body;
        this.oneWay = oneWay;
        siblings = set != null && set.pieces().size() > 1 ? set : null;
        hull = isStatic() ? piece.hull() : new Hull();
        if (isStatic()) {
            setFat(piece.bounds());
        }
        minX = piece.bounds().minX();
        minY = piece.bounds().minY();
        maxX = piece.bounds().maxX();
        maxY = piece.bounds().maxY();
    }

    boolean isStatic() {
        return piece.owner().kind() != Event.Kind.BODY;
    }

    /** Puts the hull at the body's pose. */
    void place() {
        Vec axis = body.axisAfter(0);
        hull.place(piece.hull(), body.x, body.y, axis.x(), axis.y());
    }

    /** The hull after the body has moved and turned so far, in a buffer unless that is the hull at the start. */
    Hull after(double dx, double dy, double turn, Hull buffer) {
        if (dx == 0 && dy == 0 && turn == 0) {
            return hull;
        }
        Vec axis = body.axisAfter(piece.reach() > 0 ? turn : 0);
        return buffer.place(piece.hull(), body.x + dx, body.y + dy, axis.x(), axis.y());
    }

    /** The same, so long into the substep. */
    Hull after(double elapsed, Hull buffer) {
        return after(body.dx + body.vx * elapsed, body.dy + body.vy * elapsed, body.turn + body.spin * elapsed, buffer);
    }

    /** All that the fixture covers if it moves and turns so far from where that hull is, and a margin. */
    Bounds covered(Hull from, double dx, double dy, double turn, double margin) {
        double lowX = from.x(0);
        double lowY = from.y(0);
        double highX = lowX;
        double highY = lowY;
        for (int i = 1; i < from.size(); i++) {
            lowX = Math.min(lowX, from.x(i));
            lowY = Math.min(lowY, from.y(i));
            highX = Math.max(highX, from.x(i));
            highY = Math.max(highY, from.y(i));
        }
        double grown = from.radius() + margin + Math.min(2, Math.abs(turn)) * piece.reach();
        return new Bounds(
                lowX + Math.min(0, dx) - grown,
                lowY + Math.min(0, dy) - grown,
                highX + Math.max(0, dx) + grown,
                highY + Math.max(0, dy) + grown);
    }

    /** Sets the swept bounds for so long a flight from that hull. Returns whether the fat box no longer fitted. */
    boolean sweep(Hull from, double time, double tick) {
        Bounds box = covered(from, body.vx * time, body.vy * time, body.spin * time, Tolerances.MARGIN * body.size);
        minX = box.minX();
        minY = box.minY();
        maxX = box.maxX();
        maxY = box.maxY();
        double room = Tolerances.FAT_SIZES * body.size;
        double aheadX = Tolerances.FAT_TICKS * body.vx * tick;
        double aheadY = Tolerances.FAT_TICKS * body.vy * tick;
        double spare = (fatMaxX - fatMinX) + (fatMaxY - fatMinY) - (maxX - minX) - (maxY - minY);
        if (fatMinX <= minX
                && maxX <= fatMaxX
                && fatMinY <= minY
                && maxY <= fatMaxY
                && spare <= 2 * (3 * room + Math.abs(aheadX) + Math.abs(aheadY))) {
            return false;
        }
        setFat(new Bounds(
                minX - room + Math.min(0, aheadX),
                minY - room + Math.min(0, aheadY),
                maxX + room + Math.max(0, aheadX),
                maxY + room + Math.max(0, aheadY)));
        return true;
    }

    private void setFat(Bounds box) {
        fatMinX = box.minX();
        fatMinY = box.minY();
        fatMaxX = box.maxX();
        fatMaxY = box.maxY();
    }

    /** Has its pairs searched for again in the next tick. */
    void dropFat() {
        fatMinX = Double.POSITIVE_INFINITY;
    }

    Bounds fat() {
        return new Bounds(fatMinX, fatMinY, fatMaxX, fatMaxY);
    }

    boolean fatMeets(Fixture other) {
        return fatMinX <= other.fatMaxX
                && other.fatMinX <= fatMaxX
                && fatMinY <= other.fatMaxY
                && other.fatMinY <= fatMaxY;
    }

    boolean sweepMeets(Fixture other) {
        return minX <= other.maxX && other.minX <= maxX && minY <= other.maxY && other.minY <= maxY;
    }
}
