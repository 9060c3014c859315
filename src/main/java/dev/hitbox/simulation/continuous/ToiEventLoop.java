package dev.hitbox.simulation.continuous;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.cast.ShapeCastHit;
import dev.hitbox.simulation.continuous.ToiEvent.Kind;
import dev.hitbox.simulation.world.Bodies;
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
    private final Walls walls;
    private final RestThresholds rest;
    private final Trajectories paths;
    private final PairToi pairToi;
    private final double dt;
    private final @Nullable ToiEvent[] current;

    /** The current events, and those that they have replaced. */
    private final PriorityQueue<ToiEvent> queue = new PriorityQueue<>();

    private int reservedEvents;

    ToiEventLoop(World world, RestThresholds rest) {
        this.world = world;
        this.rest = rest;
        bodies = world.bodies();
        walls = world.walls();
        dt = rest.dt();
        paths = new Trajectories(bodies, dt);
        pairToi = new PairToi(bodies, paths, rest, world.budget());
        current = new ToiEvent[bodies.count];
    }

    @SuppressWarnings("ReferenceEquality") // An equal event that has been replaced is still not the current one.
    void run() {
        paths.reset();
        world.neighbours().setAll(i -> planAlone(i, 0, firstHorizon(i)));
        bodies.forEachInPlay(i -> planAmong(i, 0, i + 1));
        for (ToiEvent next = queue.poll(); next != null; next = queue.poll()) {
            world.budget().spend(64);
            if (current[next.body()] == next) {
                world.log().setElapsed(next.time());
                next.response().accept(next.time());
            }
        }
        bodies.forEachInPlay(this::finish);
    }

    /** Whether a body lost some of the last step's travel in a jam. */
    boolean waited(int i) {
        return paths.waits(i) && !bodies.removed[i];
    }

    /** Whether a body was in an inelastic collapse in the last step. */
    boolean collapsed(int i) {
        return !rest.isElastic() && paths.chatters(i);
    }

    private void plan(int i, double now, double lookAhead) {
        world.neighbours().set(i, planAlone(i, now, lookAhead));
        planAmong(i, now, 0);
    }

    private double firstHorizon(int i) {
        double speedBound = paths.speedBound(i);
        double distance = FIRST_HORIZON * bodies.size[i];
        return speedBound * dt <= distance ? dt : Math.max(distance / speedBound, MIN_HORIZON * dt);
    }

    /** Finds the body's next event with no other bodies about, and returns its box, swept up to that. */
    private Bounds planAlone(int i, double now, double lookAhead) {
        double until = Math.min(dt, now + lookAhead);
        ToiEvent first = nextWall(i, now, until);
        if (!world.obstacles().isEmpty()) {
            first = ToiEvent.earlier(first, nextObstacle(i, now, first == null ? until : first.time()));
        }
        if (!world.sinks().isEmpty()) {
            first = ToiEvent.earlier(first, nextSink(i, now, first == null ? until : first.time()));
        }
        if (first == null && until < dt) {
            first = new ToiEvent(until, Kind.HORIZON, i, i, time -> plan(i, time, HORIZON_GROWTH * lookAhead));
        }
        current[i] = first;
        Bounds start = bodies.localBounds(i).translated(paths.position(i, now)).grown(bodies.tolerance(i));
        Vec travel = paths.velocity(i).times((first == null ? until : first.time()) - now);
        return start.union(start.translated(travel));
    }

    /** Looks for an earlier impact with the bodies from an index on, and queues the body's event. */
    private void planAmong(int i, double now, int from) {
        for (int other : world.neighbours().of(i)) {
            if (other >= from && world.neighbours().meet(i, other)) {
                current[i] = ToiEvent.earlier(current[i], nextPair(i, other, now));
            }
        }
        if (current[i] != null) {
            if (queue.size() == reservedEvents) {
                world.budget().reserve(EVENT_BYTES);
                reservedEvents++;
            }
            queue.add(current[i]);
        }
    }

    private @Nullable ToiEvent nextWall(int i, double now, double until) {
        ToiEvent first = null;
        for (int k = 0; k < walls.count() && !paths.waits(i); k++) {
            int wall = k;
            double closing = walls.closingSpeed(i, wall);
            double gap = walls.gap(i, wall);
            if (closing > 0 && gap <= closing * (until - paths.since(i))) {
                double when = Math.max(now, Math.min(until, paths.since(i) + gap / closing));
                first = ToiEvent.earlier(first, new ToiEvent(when, Kind.WALL, i, wall, time -> hitWall(i, wall, time)));
            }
        }
        return first;
    }

    private @Nullable ToiEvent nextObstacle(int i, double now, double until) {
        Vec velocity = paths.velocity(i);
        ShapeCastHit hit = world.obstacles().cast(i, paths.position(i, now), velocity.times(until - now));
        if (hit == null) {
            return null;
        }
        double when = Math.min(until, now + hit.distance() / velocity.length());
        return new ToiEvent(when, Kind.OBSTACLE, i, hit.obstacle(), time -> hitObstacle(i, hit, time));
    }

    private @Nullable ToiEvent nextSink(int i, double now, double until) {
        Vec velocity = paths.velocity(i);
        double speed = velocity.length();
        Vec center = bodies.center(i).plus(velocity, now - paths.since(i));
        Sinks.Entry entry = speed == 0
                ? world.sinks().containing(i, center)
                : world.sinks().rayCast(i, center, velocity.unit(), speed * (until - now));
        if (entry == null) {
            return null;
        }
        double when = speed == 0 ? now : Math.min(until, now + entry.distance() / speed);
        return new ToiEvent(when, Kind.SINK, i, entry.sink(), time -> {
            paths.arrive(i, time);
            world.sinks().remove(i, entry.sink());
        });
    }

    private @Nullable ToiEvent nextPair(int i, int other, double now) {
        PairToi.Touch touch = pairToi.between(Math.min(i, other), Math.max(i, other), now);
        if (touch == null) {
            return null;
        }
        int impactsOfOther = paths.impacts(other);
        return new ToiEvent(Math.min(dt, now + touch.delay()), Kind.BODY, i, other, time -> {
            if (bodies.removed[other] || paths.impacts(other) != impactsOfOther) {
                plan(i, time, firstHorizon(i));
            } else {
                hitBody(i, other, touch.normal(), time);
            }
        });
    }

    private void hitWall(int i, int wall, double now) {
        paths.arrive(i, now);
        walls.snapTo(i, wall);
        world.logWall(i, wall, bounce(i, Walls.outward(wall), now));
        plan(i, now, firstHorizon(i));
    }

    private void hitObstacle(int i, ShapeCastHit hit, double now) {
        paths.arrive(i, now);
        bodies.setPosition(i, hit.offset());
        world.logObstacle(i, hit, bounce(i, hit.normal().negated(), now));
        plan(i, now, firstHorizon(i));
    }

    /**
     * Bounces a body off a surface by Newton's restitution, and returns the impulse, or 0 if it comes to rest there.
     *
     * <p>A step's straight path is a chord of the true parabola, so at a fraction f of the step the true velocity is
     * the stored one plus g·dt·(f − ½). An elastic bounce reflects that one, which keeps the energy. Between two bodies
     * the term cancels.
     */
    private double bounce(int i, Vec normal, double now) {
        double closing = bodies.velocity(i).dot(normal);
        double elastic = closing + (2 * (now / dt) - 1) * rest.gravityStep().dot(normal);
        boolean slow = rest.isSlow(closing, normal);
        double change = closing + (slow ? 0 : rest.restitution() * Math.max(0, elastic));
        bodies.addVelocity(i, normal, -change);
        return slow ? 0 : change * bodies.mass[i];
    }

    /** The normal is from the lower index to the higher. An impact that is too slow to bounce is not reported. */
    private void hitBody(int i, int other, Vec normal, double now) {
        int a = Math.min(i, other);
        int b = Math.max(i, other);
        boolean aMoved = paths.arrive(a, now);
        boolean bMoved = paths.arrive(b, now);
        double closing = bodies.closingSpeed(a, b, normal);
        if (closing <= 0) {
            // They meet only because one waits, and the other would have to push it.
            paths.makeWait(a);
            paths.makeWait(b);
        } else if (rest.isSlow(closing, normal)) {
            bodies.applyImpulse(a, b, normal, closing);
        } else {
            world.logPair(a, b, normal, bodies.applyImpulse(a, b, normal, closing * (1 + rest.restitution())));
        }
        if (aMoved || a == i) {
            plan(a, now, firstHorizon(a));
        }
        if (bMoved || b == i) {
            plan(b, now, firstHorizon(b));
        }
    }

    /** An elastic body gives back the gravity of the time that it waited, which would be energy from nowhere. */
    private void finish(int i) {
        if (paths.waits(i) && rest.hasGravity() && rest.isElastic()) {
            bodies.addVelocity(i, rest.gravityStep(), paths.since(i) / dt - 1);
        }
        paths.advance(i, dt);
        walls.clamp(i);
    }
}
