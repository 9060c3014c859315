package dev.hitbox.simulation.rigid.body;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.simulation.rigid.shape.Hull;
import dev.hitbox.simulation.rigid.shape.Piece;
import dev.hitbox.simulation.rigid.shape.PieceSet;
import org.jspecify.annotations.Nullable;

/** A convex piece attached to a body or to the ground, with its hull and its swept bounds in the world. */
public final class Fixture {
    public final Piece piece;
    public final RigidBody body;

    /** The pieces that it may share a seam with; null for a wall or a body of one piece. */
    public final @Nullable PieceSet siblings;

    /** At the start of the tick. */
    public final Hull hull;

    private final boolean fixed;
    private double minX;
    private double minY;
    private double maxX;
    private double maxY;

    Fixture(Piece piece, RigidBody body, @Nullable PieceSet set, boolean fixed) {
        this.piece = piece;
        this.body = body;
        this.fixed = fixed;
        siblings = set != null && set.pieces().size() > 1 ? set : null;
        hull = fixed ? piece.hull() : new Hull();
        minX = piece.bounds().minX();
        minY = piece.bounds().minY();
        maxX = piece.bounds().maxX();
        maxY = piece.bounds().maxY();
    }

    /** Puts the hull at the body's pose. */
    public void place() {
        hull.place(piece.hull(), body.x, body.y, body.cos, body.sin);
    }

    /** The hull after the body has moved and turned so far, in a buffer unless that is the hull at the start. */
    public Hull after(double dx, double dy, double turn, Hull buffer) {
        if (fixed || (dx == 0 && dy == 0 && turn == 0)) {
            return hull;
        }
        boolean turns = turn != 0 && piece.reach() > 0;
        double cos = turns ? StrictMath.cos(turn) : 1;
        double sin = turns ? StrictMath.sin(turn) : 0;
        return buffer.place(
                piece.hull(),
                body.x + dx,
                body.y + dy,
                body.cos * cos - body.sin * sin,
                body.sin * cos + body.cos * sin);
    }

    /** Sets the bounds to all that the hull covers in such a motion, and a margin. */
    public void sweep(double dx, double dy, double turn, double margin) {
        double lowX = hull.x(0);
        double lowY = hull.y(0);
        double highX = lowX;
        double highY = lowY;
        for (int i = 1; i < hull.size(); i++) {
            lowX = Math.min(lowX, hull.x(i));
            lowY = Math.min(lowY, hull.y(i));
            highX = Math.max(highX, hull.x(i));
            highY = Math.max(highY, hull.y(i));
        }
        double grown = hull.radius() + margin + Math.min(2, Math.abs(turn)) * piece.reach();
        minX = lowX + Math.min(0, dx) - grown;
        minY = lowY + Math.min(0, dy) - grown;
        maxX = highX + Math.max(0, dx) + grown;
        maxY = highY + Math.max(0, dy) + grown;
    }

    public Bounds sweptBounds() {
        return new Bounds(minX, minY, maxX, maxY);
    }

    public boolean sweepsWithin(Bounds box) {
        return box.minX() <= minX && maxX <= box.maxX() && box.minY() <= minY && maxY <= box.maxY();
    }

    public boolean sweepMeets(Fixture other) {
        return minX <= other.maxX && other.minX <= maxX && minY <= other.maxY && other.minY <= maxY;
    }
}
