package dev.hitbox.simulation.rigid;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.simulation.result.Event;
import dev.hitbox.simulation.rigid.shape.Hull;
import dev.hitbox.simulation.rigid.shape.Piece;
import dev.hitbox.simulation.rigid.shape.PieceSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A convex piece attached to a body or to the ground, with its hull and its bounds in the world. */
final class Fixture {
    /** It overlaps nothing, and adds nothing to a union. */
    private static final Bounds NOWHERE =
            new Bounds(Double.MAX_VALUE, Double.MAX_VALUE, -Double.MAX_VALUE, -Double.MAX_VALUE);

    private static final Comparator<Fixture> BY_ID = (one, other) -> Integer.compare(one.id, other.id);

    final Piece piece;
    final RigidBody body;

    /** The pieces that it may share a seam with; null for a wall or a body of one piece. */
    final @Nullable PieceSet siblings;

    /** At the start of the tick, unless it is a disc. */
    final Hull hull;

    /** The piece's id, hull, radius and reach, copied to save a load from memory. */
    final int id;

    final Hull local;
    final double radius;
    final double reach;

    /** Whether it is the whole of a body that is a circle, and so needs no hull to be placed. */
    final boolean disc;

    final boolean oneWay;
    private final boolean fixed;

    /** The fixtures whose fat boxes overlap its own, and perhaps some that once did, by id. A static one keeps none. */
    final List<Fixture> neighbours = new ArrayList<>(8);

    /** How many of them, which come first, have lower ids. */
    int lowerNeighbours;

    /** The fat box, which holds the swept bounds with room to move in. It is empty until the first tick. */
    private double fatMinX;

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
        id = piece.id();
        local = piece.hull();
        radius = local.radius();
        reach = piece.reach();
        fixed = piece.owner().kind() != Event.Kind.BODY;
        disc = !fixed && reach == 0 && siblings == null;
        hull = fixed || disc ? local : new Hull().place(local, 0, 0, 1, 0);
        setFat(fixed ? piece.bounds() : NOWHERE);
        minX = piece.bounds().minX();
        minY = piece.bounds().minY();
        maxX = piece.bounds().maxX();
        maxY = piece.bounds().maxY();
    }

    /** Returns false if it has that neighbour already, or is static. */
    boolean addNeighbour(Fixture other) {
        int place = Collections.binarySearch(neighbours, other, BY_ID);
        if (place >= 0 || fixed) {
            return false;
        }
        neighbours.add(~place, other);
        lowerNeighbours += other.id < id ? 1 : 0;
        body.nearDormant |= other.body.dormant;
        body.nearImmovable |= !other.body.isDynamic();
        return true;
    }

    void removeNeighbour(Fixture other) {
        if (!fixed) {
            neighbours.remove(Collections.binarySearch(neighbours, other, BY_ID));
            lowerNeighbours -= other.id < id ? 1 : 0;
        }
    }

    /** Puts the hull at the body's pose. */
    void place() {
        if (!disc) {
            Vec axis = body.axisAfter(0);
            hull.place(local, body.x, body.y, axis.x(), axis.y());
        }
    }

    /** The hull after the body has moved and turned so far, in a buffer unless that is the hull at the start. */
    Hull after(double dx, double dy, double turn, Hull buffer) {
        if (disc) {
            return buffer.place(local, body.x + dx, body.y + dy, 1, 0);
        }
        if (dx == 0 && dy == 0 && turn == 0) {
            return hull;
        }
        Vec axis = body.axisAfter(reach > 0 ? turn : 0);
        return buffer.place(local, body.x + dx, body.y + dy, axis.x(), axis.y());
    }

    /** The same, so long into the substep. */
    Hull after(double elapsed, Hull buffer) {
        return after(body.dx + body.vx * elapsed, body.dy + body.vy * elapsed, body.turn + body.spin * elapsed, buffer);
    }

    /** The bounds of the core after the body has moved and turned so far. */
    Bounds coreBounds(double dx, double dy, double turn, Hull buffer) {
        double lowX = body.x + dx;
        double lowY = body.y + dy;
        double highX = lowX;
        double highY = lowY;
        if (!disc) {
            Hull placed = after(dx, dy, turn, buffer);
            lowX = highX = placed.x(0);
            lowY = highY = placed.y(0);
            for (int i = 1; i < placed.size(); i++) {
                lowX = Math.min(lowX, placed.x(i));
                lowY = Math.min(lowY, placed.y(i));
                highX = Math.max(highX, placed.x(i));
                highY = Math.max(highY, placed.y(i));
            }
        }
        return new Bounds(lowX, lowY, highX, highY);
    }

    /** All that the fixture covers if it moves and turns so far from where its core has these bounds, and a margin. */
    Bounds covered(Bounds core, double dx, double dy, double turn, double margin) {
        double grown = radius + margin + Math.min(2, Math.abs(turn)) * reach;
        return new Bounds(
                core.minX() + Math.min(0, dx) - grown,
                core.minY() + Math.min(0, dy) - grown,
                core.maxX() + Math.max(0, dx) + grown,
                core.maxY() + Math.max(0, dy) + grown);
    }

    /**
     * Sets the swept bounds for so long a flight, which begins so long into the substep. Returns whether the fat box
     * still fits: it holds them, and is not far too large.
     */
    boolean sweep(double elapsed, double time, double tick, Hull buffer) {
        Bounds core = coreBounds(
                body.dx + body.vx * elapsed, body.dy + body.vy * elapsed, body.turn + body.spin * elapsed, buffer);
        Bounds box = covered(core, body.vx * time, body.vy * time, body.spin * time, Tolerances.MARGIN * body.size);
        minX = box.minX();
        minY = box.minY();
        maxX = box.maxX();
        maxY = box.maxY();
        double spare = (fatMaxX - fatMinX) + (fatMaxY - fatMinY) - (maxX - minX) - (maxY - minY);
        double ahead = Tolerances.FAT_TICKS * tick * (Math.abs(body.vx) + Math.abs(body.vy));
        return fatContains(box) && spare <= 2 * (3 * Tolerances.FAT_SIZES * body.size + ahead);
    }

    /** Makes a fat box round the swept bounds, with more room ahead. */
    void fatten(double tick) {
        double room = Tolerances.FAT_SIZES * body.size;
        double aheadX = Tolerances.FAT_TICKS * body.vx * tick;
        double aheadY = Tolerances.FAT_TICKS * body.vy * tick;
        setFat(new Bounds(
                minX - room + Math.min(0, aheadX),
                minY - room + Math.min(0, aheadY),
                maxX + room + Math.max(0, aheadX),
                maxY + room + Math.max(0, aheadY)));
    }

    private void setFat(Bounds box) {
        fatMinX = box.minX();
        fatMinY = box.minY();
        fatMaxX = box.maxX();
        fatMaxY = box.maxY();
    }

    /** Has its neighbours searched for again in the next tick. */
    void dropFat() {
        setFat(NOWHERE);
    }

    Bounds fat() {
        return new Bounds(fatMinX, fatMinY, fatMaxX, fatMaxY);
    }

    boolean fatContains(Bounds box) {
        return fatMinX <= box.minX() && box.maxX() <= fatMaxX && fatMinY <= box.minY() && box.maxY() <= fatMaxY;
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
