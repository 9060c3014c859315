package dev.hitbox.simulation.rigid.constraint;

import dev.hitbox.broadphase.Pair;
import dev.hitbox.geometry.Vec;
import dev.hitbox.simulation.rigid.body.Fixture;
import dev.hitbox.simulation.rigid.body.RigidBody;
import dev.hitbox.simulation.rigid.collision.ContactFinder;
import dev.hitbox.simulation.rigid.collision.Manifold;
import dev.hitbox.simulation.rigid.shape.Piece;

/**
 * A manifold as Jacobian rows: one along the normal for each point, and one along the face. Gaps are linear in the
 * bodies' displacements, so a tick's substeps need no collision detection.
 */
public sealed class ContactRows permits ContactConstraint {
    /** Faces nearer than this share of the size lie against each other. */
    private static final double FLUSH = 0.01;

    RigidBody a;
    RigidBody b;
    int points;
    double nx;
    double ny;
    double leverA0;
    double leverB0;
    double leverA1;
    double leverB1;
    double frictionLeverA;
    double frictionLeverB;

    /** The gaps at the start of the tick. */
    double gap0;

    double gap1;

    /** How far the points lie from b's surface. */
    private double offSurface;

    private long key;
    private Piece.Owner ownerA;

    ContactRows(Fixture first, Fixture second) {
        a = first.body;
        b = second.body;
        ownerA = first.piece.owner();
    }

    /** Takes a manifold that the fixtures have after flying on for {@code time}. */
    void set(Fixture first, Fixture second, Manifold manifold, double time) {
        a = first.body;
        b = second.body;
        ownerA = first.piece.owner();
        key = Pair.of(second.piece.id(), first.piece.id());
        points = manifold.count;
        nx = manifold.normalX;
        ny = manifold.normalY;
        int last = points - 1;
        int deepest = manifold.deepest();
        leverA0 = lever(a, manifold, 0, time, nx, ny);
        leverB0 = lever(b, manifold, 0, time, nx, ny);
        leverA1 = lever(a, manifold, last, time, nx, ny);
        leverB1 = lever(b, manifold, last, time, nx, ny);
        frictionLeverA = lever(a, manifold, deepest, time, -ny, nx);
        frictionLeverB = lever(b, manifold, deepest, time, -ny, nx);
        gap0 = manifold.separation[0] - speed(0) * time;
        gap1 = manifold.separation[last] - speed(1) * time;
        offSurface = manifold.separation[deepest] / 2;
    }

    private static double lever(RigidBody body, Manifold manifold, int i, double time, double dx, double dy) {
        return (manifold.x[i] - body.x - body.vx * time) * dy - (manifold.y[i] - body.y - body.vy * time) * dx;
    }

    /** The ground, or the body that is earlier in the list. */
    public RigidBody a() {
        return a;
    }

    public RigidBody b() {
        return b;
    }

    public Piece.Owner ownerA() {
        return ownerA;
    }

    long key() {
        return key;
    }

    /** That of the smaller body. */
    public double size() {
        return Math.min(a.size, b.size);
    }

    public double restitution() {
        return Math.max(a.restitution, b.restitution);
    }

    public int points() {
        return points;
    }

    /** From a to b. */
    public Vec normal() {
        return new Vec(nx, ny);
    }

    /** Whether two faces lay against each other at the start of the tick. */
    public boolean isFlush() {
        return points == 2
                && Math.max(gap0, gap1) <= ContactFinder.MARGIN * size()
                && Math.min(gap0, gap1) <= FLUSH * size();
    }

    /** At the bodies' present displacements. */
    public double gap(int point) {
        double moved = (b.dx - a.dx) * nx + (b.dy - a.dy) * ny;
        return (point == 0 ? gap0 : gap1) + moved + b.turn * leverB(point) - a.turn * leverA(point);
    }

    /** Negative while the gap closes. */
    public double speed(int point) {
        return (b.vx - a.vx) * nx + (b.vy - a.vy) * ny + b.spin * leverB(point) - a.spin * leverA(point);
    }

    /** The component of a vector along the normal. */
    public double alongNormal(Vec vector) {
        return vector.x() * nx + vector.y() * ny;
    }

    public Jacobian normalRow(int point) {
        return new Jacobian(a, b, nx, ny, leverA(point), leverB(point));
    }

    public Jacobian frictionRow() {
        return new Jacobian(a, b, -ny, nx, frictionLeverA, frictionLeverB);
    }

    /** A point's offset from b's centroid. */
    public Vec offsetOnB(int point) {
        return normal().times(frictionLeverB + offSurface).plus(normal().right(), leverB(point));
    }

    private double leverA(int point) {
        return point == 0 ? leverA0 : leverA1;
    }

    private double leverB(int point) {
        return point == 0 ? leverB0 : leverB1;
    }
}
