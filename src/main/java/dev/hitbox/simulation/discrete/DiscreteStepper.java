package dev.hitbox.simulation.discrete;

import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.SignedDistance;
import dev.hitbox.narrowphase.cast.ShapeCastHit;
import dev.hitbox.narrowphase.convex.MinkowskiDifference;
import dev.hitbox.simulation.request.Solver;
import dev.hitbox.simulation.world.Sinks;
import dev.hitbox.simulation.world.StaticDepenetration;
import dev.hitbox.simulation.world.Walls;
import dev.hitbox.simulation.world.World;
import dev.hitbox.simulation.world.WorldStepper;
import java.util.function.Consumer;

/**
 * Discrete collision detection, for {@code textbook} and {@code discrete}: moves every body, then resolves each overlap
 * by projection and an impulse.
 */
public final class DiscreteStepper extends WorldStepper {
    /** The textbook skips circles whose centres are no farther apart than this. */
    private static final double COINCIDENT = 1e-10;

    /** The rounding that a position gathers over a long flight, as a fraction of one step's travel. */
    private static final double FLIGHT_ROUNDING = 1e-8;

    private final Walls walls;
    private final StaticDepenetration depenetration;
    private final boolean textbook;
    private final double dt;

    /** An impact takes this many times the closing speed off it. */
    private final double rebound;

    /** Where the obstacles last left each body. */
    private final Vec[] freed;

    private boolean warned;

    public DiscreteStepper(World world) {
        super(world);
        walls = world.walls();
        depenetration = new StaticDepenetration(world);
        textbook = world.request().solver() == Solver.TEXTBOOK;
        dt = world.request().dt();
        rebound = 1 + world.request().restitution();
        freed = new Vec[bodies.count];
    }

    @Override
    protected void advance() {
        bodies.forEachInPlay(i -> {
            Vec move = bodies.velocity(i).times(dt);
            warnOfTravel(i, move);
            bodies.setPosition(i, bodies.position(i).plus(move));
            collideWithWalls(i);
            collideWithObstacles(i);
        });
        world.neighbours().forEachPair(0, this::collide);
        bodies.forEachInPlay(i -> {
            warnOfPush(i);
            clampAndCheckSinks(i);
        });
    }

    private void collideWithWalls(int i) {
        for (int wall = 0; wall < walls.count() && !walls.enclose(i); wall++) {
            if (walls.gap(i, wall) < 0 && !onlyTouchesFloor(i, wall)) {
                walls.snapTo(i, wall);
                world.logWall(i, wall, bounce(i, Walls.outward(wall)));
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
        Consumer<ShapeCastHit> surfaces =
                hit -> world.logObstacle(i, hit, bounce(i, hit.normal().negated()));
        if (textbook) {
            depenetration.fromEach(i, surfaces);
        } else {
            depenetration.fromAll(i, surfaces);
        }
        freed[i] = bodies.position(i);
    }

    /** Reflects the velocity of a body that moves along the normal, and returns the impulse. */
    private double bounce(int i, Vec normal) {
        double change = rebound * Math.max(0, bodies.velocity(i).dot(normal));
        bodies.addVelocity(i, normal, -change);
        return change * bodies.mass[i];
    }

    private boolean collide(int a, int b) {
        SignedDistance gap = bodies.gapBelow(a, b, 0);
        if (gap == null || (textbook && coincide(a, b))) {
            return false;
        }
        Vec normal = gap.normal();
        bodies.setPosition(a, bodies.position(a).plus(normal, gap.distance() * bodies.inverseMassShare(a, b)));
        bodies.setPosition(b, bodies.position(b).plus(normal, -gap.distance() * bodies.inverseMassShare(b, a)));
        double closing = bodies.closingSpeed(a, b, normal);
        if (textbook || closing > 0) {
            world.logPair(a, b, normal, bodies.applyImpulse(a, b, normal, rebound * closing));
        }
        return true;
    }

    private boolean coincide(int a, int b) {
        return bodies.areCircles(a, b)
                && bodies.position(b).minus(bodies.position(a)).length() <= COINCIDENT;
    }

    private void clampAndCheckSinks(int i) {
        if (!textbook) {
            walls.clamp(i);
        }
        Sinks.Entry entry = world.sinks().isEmpty() ? null : world.sinks().containing(i, bodies.center(i));
        if (entry != null) {
            world.sinks().remove(i, entry.sink());
        }
    }

    /** Warns of a move that discrete detection can get wrong. */
    private void warnOfTravel(int i, Vec move) {
        if (!warned && canTunnel(i, move)) {
            warn(i, "travels half its width or more in a step, so it can pass through things.");
        } else if (!warned && !world.sinks().isEmpty() && crossesSink(i, move)) {
            warn(i, "passes over a sink within a step, and does not fall in.");
        }
    }

    /** The same for the pushes of other bodies, which add to the travel before the obstacles next see a body. */
    private void warnOfPush(int i) {
        if (warned || world.obstacles().isEmpty() || bodies.position(i).equals(freed[i])) {
            return;
        }
        Vec velocity = bodies.velocity(i).plus(world.request().gravity(), dt);
        Vec move = bodies.position(i).minus(freed[i]).plus(velocity, dt);
        if (canTunnel(i, move) && world.obstacles().cast(i, freed[i], move) != null) {
            warn(i, "is pushed half its width or more in a step, so it can pass through an obstacle.");
        }
    }

    /**
     * Whether a move is half the body's width along some axis, that is, whether twice the move takes it clear of where
     * it was. A body that is halfway through a thin wall is pushed out on the far side, however the wall lies. Two
     * bodies that each keep to that limit cannot swap sides either.
     */
    private boolean canTunnel(int i, Vec move) {
        return move.dot(move) >= bodies.size[i] * bodies.size[i]
                && MinkowskiDifference.of(bodies.hull(i), bodies.hull(i), world.budget())
                                .distance(move.times(2))
                        >= 0;
    }

    private boolean crossesSink(int i, Vec move) {
        return !move.isZero()
                && world.sinks().rayCast(i, bodies.center(i), move.unit(), move.length()) != null
                && world.sinks().containing(i, bodies.center(i).plus(move)) == null;
    }

    /** A run has one such warning at most. */
    private void warn(int i, String what) {
        warned = true;
        world.warnings().add("Body " + i + " " + what + " Use the continuous solver, or a smaller dt.");
    }
}
