package dev.hitbox.simulation.continuous;

import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.cast.ShapeCastHit;
import dev.hitbox.simulation.result.Event;
import dev.hitbox.simulation.result.EventLog;
import dev.hitbox.simulation.world.Bodies;
import dev.hitbox.simulation.world.IntList;
import dev.hitbox.simulation.world.NeighbourLists;
import dev.hitbox.simulation.world.PairDistance;
import dev.hitbox.simulation.world.Sinks;
import dev.hitbox.simulation.world.Walls;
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

    /** The shortest look ahead as a fraction of the step, which bounds the number of looks. */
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

    /** The time of impact of a body with a wall, an obstacle or a sink. */
    private static final class StaticToi {
        private final World world;
        private final Bodies bodies;
        private final Trajectories paths;

        StaticToi(World world, Trajectories paths) {
            this.world = world;
            this.bodies = world.bodies();
            this.paths = paths;
        }

        /** The first such event from {@code now} to {@code until}. */
        @Nullable
        ToiEvent first(int i, double now, double until) {
            ToiEvent first = wall(i, now, until);
            if (!world.obstacles().isEmpty()) {
                first = ToiEvent.earlier(first, obstacle(i, now, first == null ? until : first.time()));
            }
            if (!world.sinks().isEmpty()) {
                first = ToiEvent.earlier(first, sink(i, now, first == null ? until : first.time()));
            }
            return first;
        }

        private @Nullable ToiEvent wall(int i, double now, double until) {
            ToiEvent first = null;
            for (int wall = 0; wall < world.walls().count() && !paths.waits(i); wall++) {
                double closing = world.walls().closingSpeed(i, wall);
                double gap = world.walls().gap(i, wall);
                if (closing > 0 && gap <= closing * (until - paths.since(i))) {
                    double time = Math.max(now, Math.min(until, paths.since(i) + gap / closing));
                    first = ToiEvent.earlier(first, new ToiEvent.Wall(time, i, wall));
                }
            }
            return first;
        }

        private @Nullable ToiEvent obstacle(int i, double now, double until) {
            Vec velocity = paths.velocity(i);
            ShapeCastHit impact = world.obstacles().cast(i, paths.position(i, now), velocity.times(until - now));
            return impact == null
                    ? null
                    : new ToiEvent.Obstacle(Math.min(until, now + impact.distance() / velocity.length()), i, impact);
        }

        private @Nullable ToiEvent sink(int i, double now, double until) {
            Vec velocity = paths.velocity(i);
            if (velocity.isZero()) {
                Sinks.Entry entry = world.sinks().containing(i, bodies.center(i));
                return entry == null ? null : new ToiEvent.Sink(now, i, entry.sink());
            }
            Vec center = bodies.center(i).plus(velocity, now - paths.since(i));
            Sinks.Entry entry = world.sinks().rayCast(i, center, velocity.unit(), velocity.length() * (until - now));
            return entry == null
                    ? null
                    : new ToiEvent.Sink(Math.min(until, now + entry.distance() / velocity.length()), i, entry.sink());
        }
    }

    /** Applies the impulse of each impact, with Newton's restitution. One that is too slow to bounce is not an event. */
    private static final class ImpactResponse {
        private final World world;
        private final Bodies bodies;
        private final EventLog log;
        private final PairDistance pair;
        private final RestThresholds rest;

        ImpactResponse(World world, RestThresholds rest) {
            this.world = world;
            this.rest = rest;
            bodies = world.bodies();
            log = world.log();
            pair = new PairDistance(world);
        }

        void hitWall(int i, int wall, double time) {
            world.walls().snapTo(i, wall);
            double impulse = hitSurface(i, Walls.outward(wall), time);
            if (impulse > 0 && log.countCollision()) {
                log.add(Event.Kind.WALL, i, wall, world.walls().point(i, wall), Walls.outward(wall), impulse);
            }
        }

        void hitObstacle(ToiEvent.Obstacle hit) {
            bodies.setPosition(hit.body(), hit.impact().offset());
            Vec normal = hit.impact().normal().negated();
            double impulse = hitSurface(hit.body(), normal, hit.time());
            if (impulse > 0 && log.countCollision()) {
                log.add(
                        Event.Kind.OBSTACLE,
                        hit.body(),
                        hit.other(),
                        hit.impact().point(),
                        normal,
                        impulse);
            }
        }

        /** Returns the impulse of a bounce, or 0 if the body came to rest on the surface. */
        private double hitSurface(int i, Vec normal, double time) {
            double closing = bodies.velocity(i).dot(normal);
            boolean slow = rest.isSlow(closing, normal.x(), normal.y());
            double change = closing + (slow ? 0 : reboundSpeed(closing, normal, time / rest.dt()));
            bodies.addVelocity(i, normal.x(), normal.y(), -change);
            return slow ? 0 : change * bodies.mass[i];
        }

        /**
         * A step's straight path is a chord of the true parabola, so at a fraction f of the step the true velocity is the
         * stored one plus g·dt·(f − ½). An elastic bounce reflects that one, which keeps the energy. Between two bodies the
         * term cancels.
         */
        private double reboundSpeed(double closing, Vec normal, double fraction) {
            double elastic = closing + (2 * fraction - 1) * rest.gravityAlong(normal.x(), normal.y());
            return rest.restitution() * Math.max(0, elastic);
        }

        /** Returns false if the velocities are parting already, which they can be where one body waits. */
        boolean hitBody(int a, int b, Vec normal) {
            double closing = bodies.closingSpeed(a, b, normal.x(), normal.y());
            if (closing <= 0) {
                return false;
            }
            boolean slow = rest.isSlow(closing, normal.x(), normal.y());
            double impulse = bodies.applyImpulse(
                    a, b, normal.x(), normal.y(), slow ? closing : closing * (1 + rest.restitution()));
            if (!slow && log.countCollision()) {
                log.add(Event.Kind.BODY, a, b, pair.point(a, b, normal), normal, impulse);
            }
            return true;
        }
    }
}
