package dev.hitbox.simulation.continuous;

import dev.hitbox.simulation.world.Bodies;
import dev.hitbox.simulation.world.IntList;
import dev.hitbox.simulation.world.NeighbourLists;
import dev.hitbox.simulation.world.World;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Event-driven motion: moves the bodies through a step, taking impacts in the order of their times.
 *
 * <p>Each body has one current event, and a swept AABB that covers its path up to that. Of two bodies whose boxes
 * overlap, the later to be planned has been cast against the other, so the earliest current event is never later than
 * the next impact. A fast body looks only a few of its widths ahead, and four times as far each time it gets there, so
 * that its work follows the path that it really takes rather than its speed.
 */
final class ToiEventLoop {
    /** The first look ahead, in the body's sizes. */
    private static final double FIRST_HORIZON = 8;

    private static final double HORIZON_GROWTH = 4;

    /** The shortest look ahead as a share of the step, which bounds the number of looks. */
    private static final double MIN_HORIZON = 0x1p-64;

    private static final int EVENT_BYTES = 256;

    private final World world;
    private final Bodies bodies;
    private final NeighbourLists neighbours;
    private final RestThresholds rest;
    private final Trajectories paths;
    private final StaticToi staticToi;
    private final PairToi pairToi;
    private final ImpactResponse response;
    private final double dt;
    private final @Nullable ToiEvent[] current;

    /** The current events, and those that they have replaced. */
    private final PriorityQueue<ToiEvent> queue = new PriorityQueue<>();

    private int reservedEvents;

    ToiEventLoop(World world, RestThresholds rest) {
        this.world = world;
        this.rest = rest;
        bodies = world.bodies();
        neighbours = world.neighbours();
        paths = new Trajectories(bodies, world.request().dt());
        staticToi = new StaticToi(world, paths);
        pairToi = new PairToi(world, paths, rest);
        response = new ImpactResponse(world, rest);
        dt = world.request().dt();
        current = new ToiEvent[bodies.count];
    }

    @SuppressWarnings("ReferenceEquality") // An equal event that has been replaced is still not the current one.
    void run() {
        planAll();
        for (ToiEvent next = queue.poll(); next != null; next = queue.poll()) {
            world.budget().spend(64);
            if (current[next.body()] == next) {
                world.log().setElapsed(next.time());
                handle(next);
            }
        }
        for (int i = 0; i < bodies.count; i++) {
            if (!bodies.removed[i]) {
                finish(i);
            }
        }
    }

    private void planAll() {
        paths.reset();
        neighbours.reset();
        for (int i = 0; i < bodies.count; i++) {
            current[i] = bodies.removed[i] ? null : sweepBox(i, 0, firstHorizon(i));
        }
        neighbours.rebuild();
        for (int i = 0; i < bodies.count; i++) {
            if (!bodies.removed[i]) {
                schedule(i, 0, current[i], neighbours.later(i, i));
            }
        }
    }

    private void handle(ToiEvent next) {
        int i = next.body();
        double now = next.time();
        if (next instanceof ToiEvent.Pair pair) {
            collide(pair);
        } else if (next instanceof ToiEvent.Horizon horizon) {
            plan(i, now, HORIZON_GROWTH * horizon.lookAhead());
        } else if (next instanceof ToiEvent.Sink) {
            paths.arrive(i, now);
            world.sinks().remove(i, next.other(), world.log());
        } else {
            paths.arrive(i, now);
            if (next instanceof ToiEvent.Obstacle hit) {
                response.hitObstacle(hit);
            } else {
                response.hitWall(i, next.other(), now);
            }
            plan(i, now, firstHorizon(i));
        }
    }

    private void collide(ToiEvent.Pair pair) {
        double now = pair.time();
        if (bodies.removed[pair.other()] || paths.impacts(pair.other()) != pair.otherImpacts()) {
            plan(pair.body(), now, firstHorizon(pair.body()));
            return;
        }
        int a = pair.a();
        int b = pair.b();
        boolean aMoved = paths.arrive(a, now);
        boolean bMoved = paths.arrive(b, now);
        if (!response.hitBody(a, b, pair.normal())) {
            paths.makeWait(a);
            paths.makeWait(b);
        }
        if (aMoved || a == pair.body()) {
            plan(a, now, firstHorizon(a));
        }
        if (bMoved || b == pair.body()) {
            plan(b, now, firstHorizon(b));
        }
    }

    private void plan(int i, double now, double lookAhead) {
        ToiEvent alone = sweepBox(i, now, lookAhead);
        schedule(i, now, alone, neighbours.around(i));
    }

    /** Sweeps the body's box up to its next event with no other bodies about, and returns that event. */
    private @Nullable ToiEvent sweepBox(int i, double now, double lookAhead) {
        double until = Math.min(dt, now + lookAhead);
        ToiEvent first = staticToi.first(i, now, until);
        if (first == null && until < dt) {
            first = new ToiEvent.Horizon(until, i, lookAhead);
        }
        double span = (first == null ? until : first.time()) - now;
        neighbours.setBox(
                i, paths.x(i, now), paths.y(i, now), paths.vx(i) * span, paths.vy(i) * span, bodies.tolerance(i));
        return first;
    }

    private void schedule(int i, double now, @Nullable ToiEvent alone, IntList others) {
        ToiEvent first = alone;
        for (int k = 0; k < others.size(); k++) {
            first = ToiEvent.earlier(first, pairToi.between(i, others.get(k), now));
        }
        current[i] = first;
        if (first != null) {
            if (queue.size() == reservedEvents) {
                world.budget().reserve(EVENT_BYTES);
                reservedEvents++;
            }
            queue.add(first);
        }
    }

    private double firstHorizon(int i) {
        double speedBound = paths.speedBound(i);
        double distance = FIRST_HORIZON * bodies.size[i];
        return speedBound * dt <= distance ? dt : Math.max(distance / speedBound, MIN_HORIZON * dt);
    }

    /** Whether a body lost some of the last step's travel in a jam. */
    boolean waited(int i) {
        return paths.waits(i) && !bodies.removed[i];
    }

    /** Whether a body was in an inelastic collapse in the last step. */
    boolean collapsed(int i) {
        return !rest.isElastic() && paths.chatters(i);
    }

    /** An elastic body gives back the gravity of the time that it waited, which would be energy from nowhere. */
    private void finish(int i) {
        if (paths.waits(i) && rest.hasGravity() && rest.isElastic()) {
            bodies.addVelocity(i, rest.gravityStep().x(), rest.gravityStep().y(), paths.since(i) / dt - 1);
        }
        paths.advance(i, dt);
        world.walls().clamp(i);
    }
}
