package dev.hitbox.simulation.rigid.collision;

import dev.hitbox.geometry.Vec;
import dev.hitbox.simulation.rigid.body.Fixture;
import dev.hitbox.simulation.rigid.body.RigidBody;
import dev.hitbox.simulation.rigid.body.RigidWorld;
import dev.hitbox.simulation.rigid.shape.Hull;

/**
 * Finds the speculative contact of two fixtures for a tick. A pair that is apart and fast is first moved to its time of
 * impact by conservative advancement, so that it gets the normal with which it will really meet, and no contact if it
 * only passes near.
 */
public final class ContactFinder {
    /** Fixtures nearer than this share of the smaller body's size get a contact even if they are not closing. */
    public static final double MARGIN = 0.1;

    /** Fixtures nearer than this share of the smaller body's size touch. */
    public static final double TOUCHING = 1e-3;

    /** The share of the size by which a pair is advanced past a graze or a seam, which gives no contact. */
    private static final double STRIDE = 0.25;

    private static final int MAX_ADVANCES = 32;

    private final RigidWorld world;
    private final ManifoldBuilder builder = new ManifoldBuilder();
    private final SeamFilter seams;
    private final Manifold manifold = new Manifold();
    private final Hull movedA = new Hull();
    private final Hull movedB = new Hull();
    private double time;

    public ContactFinder(RigidWorld world) {
        this.world = world;
        seams = new SeamFilter(world);
    }

    /** The manifold that {@link #find} found. */
    public Manifold manifold() {
        return manifold;
    }

    /** How long the bodies had flown on at their velocities when they had that manifold. */
    public double time() {
        return time;
    }

    /** Whether the fixtures need a contact for the time to come. */
    public boolean find(Fixture a, Fixture b, double duration) {
        double size = Math.min(a.body.size, b.body.size);
        double margin = MARGIN * size;
        double vx = b.body.vx - a.body.vx;
        double vy = b.body.vy - a.body.vy;
        double turning = Math.abs(a.body.spin) * a.piece.reach() + Math.abs(b.body.spin) * b.piece.reach();
        double speed = Vec.length(vx, vy) + turning;
        collideAt(0, a, b, size, margin);
        if (speed * duration <= margin / 2) {
            return manifold.count > 0 && manifold.distance <= margin;
        }
        for (int advances = 0; advances < MAX_ADVANCES; advances++) {
            boolean touching = manifold.distance <= TOUCHING * size;
            if (touching && manifold.count > 0) {
                return true;
            }
            double closing = turning - (vx * manifold.normalX + vy * manifold.normalY);
            if (time == duration || (!touching && manifold.distance - closing * (duration - time) > margin)) {
                break;
            }
            double safe = touching ? STRIDE * size / speed : closing > 0 ? manifold.distance / closing : duration;
            collideAt(Math.min(duration, time + safe), a, b, size, margin);
        }
        return manifold.count > 0
                && manifold.distance <= margin
                && (time < duration || wasClearAtStart(a.body, b.body));
    }

    /** The plane of a pair that has passed each other by the end of the tick would cut across their path. */
    private boolean wasClearAtStart(RigidBody a, RigidBody b) {
        double parting = (b.vx - a.vx) * manifold.normalX + (b.vy - a.vy) * manifold.normalY;
        return manifold.distance - parting * time >= 0;
    }

    private void collideAt(double t, Fixture a, Fixture b, double size, double margin) {
        time = t;
        Hull hullA = a.after(a.body.vx * t, a.body.vy * t, a.body.spin * t, movedA);
        Hull hullB = b.after(b.body.vx * t, b.body.vy * t, b.body.spin * t, movedB);
        world.budget.spend(8L * (hullA.size() + hullB.size()));
        builder.collide(hullA, hullB, size, manifold);
        if (manifold.distance <= margin) {
            seams.correct(a, hullA, b, hullB, size, manifold);
            if (b.siblings != null && !hullA.isHalfPlane()) {
                manifold.flip();
                seams.correct(b, hullB, a, hullA, size, manifold);
                manifold.flip();
            }
        }
    }
}
