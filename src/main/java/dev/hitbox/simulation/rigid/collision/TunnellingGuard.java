package dev.hitbox.simulation.rigid.collision;

import dev.hitbox.broadphase.Boxes;
import dev.hitbox.broadphase.bvh.Bvh;
import dev.hitbox.geometry.Vec;
import dev.hitbox.simulation.rigid.body.Fixture;
import dev.hitbox.simulation.rigid.body.RigidBody;
import dev.hitbox.simulation.rigid.body.RigidWorld;
import dev.hitbox.simulation.rigid.shape.Hull;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The time-of-impact pass that ends a tick. Speculative contacts hold only until something deflects a body, and soft
 * ones yield under load. So the motion that a fast or hard-pressed body really made is swept against all that it cannot
 * move, and if it sinks in too far, it is put back on the side that it came from. Velocities are left to the next tick.
 */
public final class TunnellingGuard {
    /** How deep a piece may sink in, as a share of its size. */
    private static final double MAX_DEPTH = 0.25;

    /** A piece that starts this many times deeper was put there by the caller, or crushed; its contacts free it. */
    private static final double EMBEDDED = 1.5;

    /** A body that neither moves nor is sunk in by this share of its size cannot reach {@link #MAX_DEPTH}. */
    public static final double HARMLESS = 0.1;

    private static final int MAX_ADVANCES = 64;
    private static final int MAX_PROJECTIONS = 6;

    private final RigidWorld world;
    private final List<Fixture> kinematic;
    private final ManifoldBuilder builder = new ManifoldBuilder();
    private final Manifold manifold = new Manifold();
    private final Hull movedA = new Hull();
    private final Hull movedB = new Hull();
    private @Nullable Correction earliest;

    /** A piece penetrates too far at this share of the motion; shifting the end of the motion undoes that. */
    private record Correction(double time, Vec shift) {}

    public TunnellingGuard(RigidWorld world) {
        this.world = world;
        kinematic = world.fixtures.stream()
                .filter(fixture -> !fixture.body.isDynamic() && !fixture.body.removed)
                .toList();
    }

    /** Sets a body that is outside the walls back inside, and tells whether it had to. */
    public boolean confine(RigidBody body) {
        boolean moved = false;
        for (int w = 0; w < world.walls.size(); w++) {
            Hull wall = world.walls.get(w).hull;
            double nx = wall.normalX(0);
            double ny = wall.normalY(0);
            if (wall.above(0, body.x, body.y) < body.radius - MAX_DEPTH * body.size) {
                double gap = Double.POSITIVE_INFINITY;
                for (Fixture fixture : world.fixturesOf(body)) {
                    fixture.place();
                    gap = Math.min(gap, gapAlong(nx, ny, wall, fixture.hull));
                }
                if (gap < -EMBEDDED * MAX_DEPTH * body.size) {
                    body.x -= nx * gap;
                    body.y -= ny * gap;
                    moved = true;
                }
            }
        }
        return moved;
    }

    /** Whether the body's displacement is large enough to need {@link #correct}. */
    public static boolean isFast(RigidBody body) {
        return Math.abs(body.dx) + Math.abs(body.dy) + Math.abs(body.turn) * body.reach > HARMLESS * body.size;
    }

    /** Corrects the displacements of dynamic bodies. One that a kinematic body crushes stays clear of the obstacles. */
    public void correct(List<RigidBody> bodies) {
        if (!kinematic.isEmpty()) {
            Bvh movers = Bvh.of(Boxes.of(kinematic, fixture -> swept(fixture).sweptBounds()), world.budget);
            for (RigidBody body : bodies) {
                project(
                        body,
                        fixture -> movers.overlapping(fixture.sweptBounds(), world.budget, i -> {
                            if (world.meet(kinematic.get(i), fixture)) {
                                sweep(kinematic.get(i), fixture);
                            }
                        }));
            }
            movers.release(world.budget);
        }
        for (RigidBody body : bodies) {
            if (!project(
                    body,
                    fixture -> world.forEachStatic(fixture, fixture.sweptBounds(), other -> sweep(other, fixture)))) {
                body.cancelDisplacement();
            }
        }
    }

    private static Fixture swept(Fixture fixture) {
        fixture.sweep(fixture.body.dx, fixture.body.dy, fixture.body.turn, 0);
        return fixture;
    }

    /** Applies the earliest correction that {@code search} finds, again and again. Returns whether none is left. */
    private boolean project(RigidBody body, Consumer<Fixture> search) {
        for (int round = 0; round < MAX_PROJECTIONS; round++) {
            earliest = null;
            world.fixturesOf(body).forEach(fixture -> search.accept(swept(fixture)));
            Correction correction = earliest;
            if (correction == null) {
                return true;
            }
            // In a wedge, projections alternate between its sides; giving up the rest of the motion ends that.
            boolean wedged = round >= MAX_PROJECTIONS / 2;
            body.dx = wedged ? body.dx * correction.time / 2 : body.dx + correction.shift.x();
            body.dy = wedged ? body.dy * correction.time / 2 : body.dy + correction.shift.y();
            body.turn = wedged ? body.turn * correction.time / 2 : body.turn;
        }
        return false;
    }

    /** Conservative advancement of b toward the depth limit in a, which b cannot move. */
    private void sweep(Fixture a, Fixture b) {
        double size = b.piece.inradius() > 0 ? Math.min(b.body.size, b.piece.inradius()) : b.body.size;
        double limit = MAX_DEPTH * size;
        double turning = Math.abs(a.body.turn) * a.piece.reach() + Math.abs(b.body.turn) * b.piece.reach();
        double start = gapAt(0, a, b);
        if (start < -EMBEDDED * limit && !a.hull.isHalfPlane()) {
            return;
        }
        double time = 0;
        double gap = start;
        for (int advances = 0; advances < MAX_ADVANCES && gap > -0.9 * limit; advances++) {
            double parting = (b.body.dx - a.body.dx) * manifold.normalX + (b.body.dy - a.body.dy) * manifold.normalY;
            if (gap + limit >= (turning - parting) * (1 - time)) {
                return;
            }
            time += (gap + limit) / (turning - parting);
            gap = gapAt(time, a, b);
        }
        if (earliest == null || time < earliest.time) {
            noteCorrection(a, b, time, limit, Math.max(-0.8 * limit, Math.min(0, start)));
        }
    }

    /** Notes a correction if b ends beyond the depth limit of the plane at which it met a, which turns with a. */
    private void noteCorrection(Fixture a, Fixture b, double time, double limit, double wantedGap) {
        double turn = a.piece.reach() > 0 ? a.body.turn * (1 - time) : 0;
        Vec normal = new Vec(manifold.normalX, manifold.normalY).rotated(turn);
        double gap = gapAlong(normal.x(), normal.y(), at(1, a, movedA), at(1, b, movedB));
        if (gap < -limit) {
            earliest = new Correction(time, normal.times(wantedGap - gap));
        }
    }

    private static double gapAlong(double nx, double ny, Hull a, Hull b) {
        return -b.extent(-nx, -ny) - a.extent(nx, ny);
    }

    private double gapAt(double time, Fixture a, Fixture b) {
        world.budget.spend(8L * (a.hull.size() + b.hull.size()));
        builder.collide(at(time, a, movedA), at(time, b, movedB), b.body.size, manifold);
        return manifold.distance;
    }

    private static Hull at(double time, Fixture fixture, Hull buffer) {
        RigidBody body = fixture.body;
        return fixture.after(body.dx * time, body.dy * time, body.turn * time, buffer);
    }
}
