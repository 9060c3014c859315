package dev.hitbox.simulation.discrete;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.cast.ShapeCastHit;
import dev.hitbox.narrowphase.convex.Convex;
import dev.hitbox.narrowphase.convex.MinkowskiDifference;
import dev.hitbox.simulation.StaticScene;
import dev.hitbox.simulation.request.SimulationRequest;
import dev.hitbox.simulation.request.Solver;
import dev.hitbox.simulation.result.Event;
import dev.hitbox.simulation.result.EventLog;
import dev.hitbox.simulation.world.Bodies;
import dev.hitbox.simulation.world.PairDistance;
import dev.hitbox.simulation.world.PairLoop;
import dev.hitbox.simulation.world.Sinks;
import dev.hitbox.simulation.world.StaticDepenetration;
import dev.hitbox.simulation.world.Walls;
import dev.hitbox.simulation.world.World;
import dev.hitbox.simulation.world.WorldStepper;

/**
 * Discrete collision detection, for {@code textbook} and {@code discrete}: moves every body, then resolves each overlap
 * by projection and an impulse.
 */
public final class DiscreteStepper extends WorldStepper {
    /** The textbook skips circles whose centres are no farther apart than this. */
    private static final double COINCIDENT = 1e-10;

    /** The rounding that a position gathers over a long flight, as a fraction of one step's travel. */
    private static final double FLIGHT_ROUNDING = 1e-8;

    /** The most steps by which a body's fat AABB is swept ahead. */
    private static final int STEPS_AHEAD = 8;

    private final Walls walls;
    private final EventLog log;
    private final PairLoop pairs;
    private final PairDistance pair;
    private final StaticDepenetration depenetration;
    private final TunnellingCheck tunnelling;
    private final boolean textbook;
    private final double dt;

    /** In seconds. */
    private final double lookAhead;

    /** An impact takes this many times the closing speed off it. */
    private final double rebound;

    public DiscreteStepper(
            SimulationRequest request, StaticScene scene, EventLog log, Budget budget, Warnings warnings) {
        super(request, scene, log, budget);
        tunnelling = new TunnellingCheck(world, warnings);
        walls = world.walls();
        this.log = log;
        pairs = new PairLoop(world, 0);
        pair = new PairDistance(world);
        depenetration = new StaticDepenetration(world);
        textbook = request.solver() == Solver.TEXTBOOK;
        dt = request.dt();
        lookAhead = dt * Math.min(STEPS_AHEAD, request.steps() - 1);
        rebound = 1 + request.restitution();
    }

    @Override
    protected void advance() {
        for (int i = 0; i < bodies.count; i++) {
            if (!bodies.removed[i]) {
                integrate(i);
                collideWithWalls(i);
                collideWithObstacles(i);
                tunnelling.afterObstacles(i);
            }
        }
        pairs.update(lookAhead);
        pairs.run(this::collide);
        for (int i = 0; i < bodies.count; i++) {
            if (!bodies.removed[i]) {
                tunnelling.afterPairs(i);
                clampAndCheckSinks(i);
            }
        }
    }

    private void integrate(int i) {
        double dx = bodies.vx[i] * dt;
        double dy = bodies.vy[i] * dt;
        tunnelling.beforeMove(i, dx, dy);
        bodies.x[i] += dx;
        bodies.y[i] += dy;
    }

    private void collideWithWalls(int i) {
        if (walls.enclose(i, 0)) {
            return;
        }
        for (int wall = 0; wall < walls.count(); wall++) {
            if (walls.gap(i, wall) < 0 && !onlyTouchesFloor(i, wall)) {
                walls.snapTo(i, wall);
                double impulse = bounce(i, Walls.outward(wall));
                if (impulse > 0 && log.countCollision()) {
                    log.add(Event.Kind.WALL, i, wall, walls.point(i, wall), Walls.outward(wall), impulse);
                }
            }
        }
    }

    /**
     * An elastic ball that was dropped comes back exactly to the floor at the end of a step, one step's gravity short
     * of the speed at which it left. Were rounding to make that a bounce, the ball would lose that speed each time.
     */
    private boolean onlyTouchesFloor(int i, int wall) {
        return !textbook
                && world.request().gravity().dot(Walls.outward(wall)) > 0
                && -walls.gap(i, wall) <= bodies.tolerance(i) + FLIGHT_ROUNDING * walls.closingSpeed(i, wall) * dt;
    }

    private void collideWithObstacles(int i) {
        if (world.obstacles().isEmpty()) {
            return;
        }
        if (textbook) {
            depenetration.fromEach(i, surface -> bounce(i, surface));
        } else {
            depenetration.fromAll(i, surface -> bounce(i, surface));
        }
    }

    private void bounce(int i, ShapeCastHit surface) {
        Vec normal = surface.normal().negated();
        double impulse = bounce(i, normal);
        if (impulse > 0 && log.countCollision()) {
            log.add(Event.Kind.OBSTACLE, i, surface.obstacle(), surface.point(), normal, impulse);
        }
    }

    /** Reflects the velocity of a body that moves along the normal, and returns the impulse. */
    private double bounce(int i, Vec normal) {
        double change = rebound * Math.max(0, bodies.velocity(i).dot(normal));
        bodies.addVelocity(i, normal.x(), normal.y(), -change);
        return change * bodies.mass[i];
    }

    private boolean collide(int a, int b) {
        if (!pair.isBelow(a, b, 0) || (textbook && coincide(a, b))) {
            return false;
        }
        shift(a, pair.distance * bodies.inverseMassShare(a, b));
        shift(b, -pair.distance * bodies.inverseMassShare(b, a));
        double closing = bodies.closingSpeed(a, b, pair.nx, pair.ny);
        if (textbook || closing > 0) {
            double impulse = bodies.applyImpulse(a, b, pair.nx, pair.ny, rebound * closing);
            if (log.countCollision()) {
                var normal = new Vec(pair.nx, pair.ny);
                log.add(Event.Kind.BODY, a, b, pair.point(a, b, normal), normal, impulse);
            }
        }
        return true;
    }

    private boolean coincide(int a, int b) {
        return bodies.areCircles(a, b)
                && Vec.length(bodies.x[b] - bodies.x[a], bodies.y[b] - bodies.y[a]) <= COINCIDENT;
    }

    private void shift(int i, double alongNormal) {
        bodies.x[i] += pair.nx * alongNormal;
        bodies.y[i] += pair.ny * alongNormal;
    }

    private void clampAndCheckSinks(int i) {
        if (!textbook) {
            walls.clamp(i);
        }
        Sinks.Entry entry = world.sinks().isEmpty() ? null : world.sinks().containing(i, bodies.center(i));
        if (entry != null) {
            world.sinks().remove(i, entry.sink(), log);
        }
    }

    /**
     * Warns, once in a run, of a move that discrete detection can get wrong. A body that is halfway through a thin wall
     * is pushed out on the far side, so the limit is half its width across the wall, however the wall lies. Two bodies
     * that each keep to that limit cannot swap sides either.
     */
    private static final class TunnellingCheck {
        private final World world;
        private final Bodies bodies;
        private final Warnings warnings;

        /** Where the obstacles last left each body. */
        private final double[] freeX;

        private final double[] freeY;
        private boolean warned;

        TunnellingCheck(World world, Warnings warnings) {
            this.world = world;
            this.warnings = warnings;
            bodies = world.bodies();
            freeX = new double[bodies.count];
            freeY = new double[bodies.count];
        }

        void beforeMove(int i, double dx, double dy) {
            if (warned) {
                return;
            }
            if (isHalfItsWidth(i, dx, dy)) {
                warn(i, "travels half its width or more in a step, so it can pass through things.");
            } else if (!world.sinks().isEmpty() && crossesSink(i, new Vec(dx, dy))) {
                warn(i, "passes over a sink within a step, and does not fall in.");
            }
        }

        void afterObstacles(int i) {
            freeX[i] = bodies.x[i];
            freeY[i] = bodies.y[i];
        }

        /** The obstacles next see a body after the pushes of other bodies and the coming step's travel. */
        void afterPairs(int i) {
            if (warned || world.obstacles().isEmpty() || (bodies.x[i] == freeX[i] && bodies.y[i] == freeY[i])) {
                return;
            }
            double dt = world.request().dt();
            var free = new Vec(freeX[i], freeY[i]);
            Vec velocity = bodies.velocity(i).plus(world.request().gravity(), dt);
            Vec move = bodies.position(i).minus(free).plus(velocity, dt);
            if (isHalfItsWidth(i, move.x(), move.y()) && world.obstacles().cast(i, free, move) != null) {
                warn(i, "is pushed half its width or more in a step, so it can pass through an obstacle.");
            }
        }

        /** Along some axis, that is: exactly when twice the move takes the body clear of where it was. */
        private boolean isHalfItsWidth(int i, double dx, double dy) {
            if (dx * dx + dy * dy < bodies.size[i] * bodies.size[i]) {
                return false;
            }
            Convex hull = bodies.localShape(i).hull();
            return MinkowskiDifference.of(hull, hull, world.budget()).distance(new Vec(2 * dx, 2 * dy)) >= 0;
        }

        private boolean crossesSink(int i, Vec move) {
            Sinks sinks = world.sinks();
            return !move.isZero()
                    && sinks.rayCast(i, bodies.center(i), move.unit(), move.length()) != null
                    && sinks.containing(i, bodies.center(i).plus(move)) == null;
        }

        private void warn(int i, String what) {
            warned = true;
            warnings.add("Body " + i + " " + what + " Use the continuous solver, or a smaller dt.");
        }
    }
}
