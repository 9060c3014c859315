package dev.hitbox.simulation.rigid;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.simulation.result.Event;
import dev.hitbox.simulation.rigid.shape.Hull;
import dev.hitbox.simulation.rigid.shape.Piece;
import dev.hitbox.simulation.rigid.shape.PieceSet;
import java.util.Objects;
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

    /** A box that holds the swept bounds, with room to move in; null before the first tick. */
    @Nullable
    Bounds fat;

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
        fat = isStatic() ? piece.bounds() : null;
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

    /** Sets the swept bounds for so long a flight from that hull. Returns whether they needed a new fat box. */
    boolean sweep(Hull from, double time) {
        Bounds box = covered(from, body.vx * time, body.vy * time, body.spin * time, Tolerances.MARGIN * body.size);
        minX = box.minX();
        minY = box.minY();
        maxX = box.maxX();
        maxY = box.maxY();
        if (fat != null && fat.minX() <= minX && maxX <= fat.maxX() && fat.minY() <= minY && maxY <= fat.maxY()) {
            return false;
        }
        Bounds roomy = new Bounds(minX, minY, maxX, maxY).grown(Tolerances.FAT_SIZES * body.size);
        fat = roomy.union(roomy.translated(new Vec(body.vx, body.vy).times(Tolerances.FAT_TICKS * time)));
        return true;
    }

    Bounds fat() {
        return Objects.requireNonNull(fat);
    }

    boolean sweepMeets(Fixture other) {
        return minX <= other.maxX && other.minX <= maxX && minY <= other.maxY && other.minY <= maxY;
    }
}
