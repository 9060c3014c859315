package dev.hitbox.simulation.rigid;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.simulation.rigid.shape.Hull;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The last defence against tunnelling. Soft contacts yield under load, so the motion that a fast or hard-pressed body
 * really made is swept against all that it cannot move, by conservative advancement. If it sinks in too far, it is put
 * back on the side that it came from. Velocities are left to the contacts.
 */
final class TunnellingGuard {
    private static final int MAX_PROJECTIONS = 6;

    private final RigidWorld world;
    private final FixtureTree tree;
    private final boolean anyKinematic;
    private final Manifold manifold = new Manifold();
    private final Hull movedA = new Hull();
    private final Hull movedB = new Hull();

    /** By body: where its path has been checked up to in this tick; null for its start. */
    private final @Nullable Pose[] checked;

    /** The ends of the straight path that is being checked. */
    private Pose from = Pose.START;

    private Pose to = Pose.START;
    private @Nullable Correction earliest;

    /** A body's displacement at a time in the tick. */
    private record Pose(double time, double dx, double dy, double turn) {
        static final Pose START = new Pose(0, 0, 0, 0);

        Pose toward(Pose end, double fraction) {
            return new Pose(
                    time + (end.time - time) * fraction,
                    dx + (end.dx - dx) * fraction,
                    dy + (end.dy - dy) * fraction,
                    turn + (end.turn - turn) * fraction);
        }
    }

    /** The body sinks too far into that piece at this fraction of its path; shifting the end of the path undoes that. */
    private record Correction(double fraction, int piece, Vec shift) {}

    TunnellingGuard(RigidWorld world, FixtureTree tree) {
        this.world = world;
        this.tree = tree;
        anyKinematic = !Arrays.stream(world.bodies).allMatch(RigidBody::isDynamic);
        checked = new Pose[world.bodies.length];
    }

    /** Begins a body's tick. If it is outside the walls, this sets it back inside, and says so. */
    boolean confine(RigidBody body) {
        checked[body.index] = null;
        boolean moved = false;
        for (int w = 0; w < world.walls.size(); w++) {
            Hull wall = world.walls.get(w).local;
            double nx = wall.normalX(0);
            double ny = wall.normalY(0);
            if (wall.above(0, body.x, body.y) < body.radius - Tolerances.MAX_DEPTH * body.size) {
                double gap = Double.POSITIVE_INFINITY;
                for (Fixture fixture : body.fixtures) {
                    fixture.place();
                    gap = Math.min(gap, gapAlong(nx, ny, wall, fixture.after(0, 0, 0, movedB)));
                }
                if (gap < -Tolerances.EMBEDDED * Tolerances.MAX_DEPTH * body.size) {
                    body.x -= nx * gap;
                    body.y -= ny * gap;
                    moved = true;
                }
            }
        }
        return moved;
    }

    /**
     * Checks a dynamic body's path up to now, which is so long into the substep, and corrects its displacement. One that
     * a kinematic body crushes stays clear of the obstacles.
     */
    void check(RigidBody body, double elapsed, double now) {
        from = Objects.requireNonNullElse(checked[body.index], Pose.START);
        double dx = body.dx + body.vx * elapsed;
        double dy = body.dy + body.vy * elapsed;
        double turn = body.turn + body.spin * elapsed;
        double moved = Math.abs(dx - from.dx) + Math.abs(dy - from.dy) + Math.abs(turn - from.turn) * body.reach;
        if (moved <= Tolerances.HARMLESS * body.size && !(body.nearImmovable && isSunkIn(body))) {
            return;
        }
        to = new Pose(now, dx, dy, turn);
        if (anyKinematic) {
            project(
                    body,
                    (fixture, path) -> tree.search(fixture, path, null, other -> {
                        if (!other.body.isDynamic()) {
                            sweep(other, fixture);
                        }
                    }));
        }
        if (!project(body, (fixture, path) -> world.forEachStatic(fixture, path, other -> sweep(other, fixture)))) {
            to = new Pose(now, from.dx, from.dy, from.turn);
        }
        body.dx += to.dx - dx;
        body.dy += to.dy - dy;
        body.turn += to.turn - turn;
        checked[body.index] = to;
    }

    private static boolean isSunkIn(RigidBody body) {
        for (Contact contact : body.contacts) {
            if (contact.points > 0
                    && !contact.other(body).isDynamic()
                    && Math.min(contact.gap(0), contact.gap(1)) < -Tolerances.HARMLESS * body.size) {
                return true;
            }
        }
        return false;
    }

    /** Applies the earliest correction that {@code search} finds, again and again. Returns whether none is left. */
    private boolean project(RigidBody body, BiConsumer<Fixture, Bounds> search) {
        for (int round = 0; round < MAX_PROJECTIONS; round++) {
            earliest = null;
            for (Fixture fixture : body.fixtures) {
                Bounds core = fixture.coreBounds(from.dx, from.dy, from.turn, movedB);
                Bounds path = fixture.covered(core, to.dx - from.dx, to.dy - from.dy, to.turn - from.turn, 0);
                // Whatever reaches into the fat box is its neighbour.
                if (body.nearImmovable || !fixture.fatContains(path)) {
                    search.accept(fixture, path);
                }
            }
            Correction correction = earliest;
            if (correction == null) {
                return true;
            }
            // In a wedge, projections alternate between its sides; giving up the rest of the motion ends that.
            Pose end = round >= MAX_PROJECTIONS / 2
                    ? from.toward(to, correction.fraction / 2)
                    : new Pose(0, to.dx + correction.shift.x(), to.dy + correction.shift.y(), to.turn);
            to = new Pose(to.time, end.dx, end.dy, end.turn);
        }
        return false;
    }

    /** Advances b toward the depth limit in a, which b cannot move. A one-way fixture counts only while it bears b. */
    private void sweep(Fixture a, Fixture b) {
        if (a.oneWay
                && b.body.contacts.stream()
                        .noneMatch(contact -> contact.points > 0 && (contact.fixtureA == a || contact.fixtureB == a))) {
            return;
        }
        double limit = Tolerances.MAX_DEPTH
                * (b.piece.inradius() > 0 ? Math.min(b.body.size, b.piece.inradius()) : b.body.size);
        double time = to.time - from.time;
        double turning = Math.abs(a.body.spin * time) * a.reach + Math.abs(to.turn - from.turn) * b.reach;
        double start = gapAt(0, a, b);
        if (start < -Tolerances.EMBEDDED * limit && !a.local.isHalfPlane()) {
            return;
        }
        double fraction = 0;
        double gap = start;
        for (int advances = 0; advances < Tolerances.MAX_ADVANCES && gap > -0.9 * limit; advances++) {
            double parting = (to.dx - from.dx - a.body.vx * time) * manifold.normalX
                    + (to.dy - from.dy - a.body.vy * time) * manifold.normalY;
            if (gap + limit >= (turning - parting) * (1 - fraction)) {
                return;
            }
            fraction += (gap + limit) / (turning - parting);
            gap = gapAt(fraction, a, b);
        }
        if (earliest == null
                || fraction < earliest.fraction
                || (fraction == earliest.fraction && a.id < earliest.piece)) {
            // The plane at which they met turns with a.
            double turn = a.reach > 0 ? a.body.spin * time * (1 - fraction) : 0;
            Vec normal = new Vec(manifold.normalX, manifold.normalY).rotated(turn);
            double atEnd = gapAlong(normal.x(), normal.y(), at(1, a, movedA), at(1, b, movedB));
            if (atEnd < -limit) {
                earliest = new Correction(
                        fraction, a.id, normal.times(Math.max(-0.8 * limit, Math.min(0, start)) - atEnd));
            }
        }
    }

    private static double gapAlong(double nx, double ny, Hull a, Hull b) {
        return -b.extent(-nx, -ny) - a.extent(nx, ny);
    }

    private double gapAt(double fraction, Fixture a, Fixture b) {
        world.budget.spend(8L * (a.local.size() + b.local.size()));
        manifold.collide(at(fraction, a, movedA), at(fraction, b, movedB), b.body.size);
        return manifold.distance;
    }

    private Hull at(double fraction, Fixture fixture, Hull buffer) {
        Pose pose = from.toward(to, fraction);
        RigidBody body = fixture.body;
        return body.isDynamic()
                ? fixture.after(pose.dx, pose.dy, pose.turn, buffer)
                : fixture.after(body.vx * pose.time, body.vy * pose.time, body.spin * pose.time, buffer);
    }
}
