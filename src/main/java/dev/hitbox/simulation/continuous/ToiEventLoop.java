package dev.hitbox.simulation.continuous;

import dev.hitbox.simulation.world.Bodies;
import dev.hitbox.simulation.world.World;
import dev.hitbox.simulation.world.neighbours.IntList;
import dev.hitbox.simulation.world.neighbours.NeighbourLists;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Moves the bodies through a step, taking impacts in the order of their times.
 *
 * <p>Each body has one current forecast, and claims its path up to that. Of two bodies whose claims overlap, the later
 * to plan has looked at the other, so the earliest current forecast is never later than the next impact. A fast body
 * looks only a few of its widths ahead, and four times as far each time it gets there, so that its work follows the
 * path that it really takes rather than its speed.
 */
final class ToiEventLoop {
    /** The first look ahead, in the body's sizes. */
    private static final double FIRST_LOOK = 8;

    private static final double FARTHER = 4;

    /** The shortest look ahead as a share of the step, which bounds the number of looks. */
    private static final double SHORTEST_LOOK = 0x1p-64;

    private static final int FORECAST_BYTES = 256;

    private final World world;
    private final Bodies bodies;
    private final NeighbourLists neighbours;
    private final RestThresholds rest;
    private final Trajectories paths;
    private final StaticToi lookout;
    private final PairToi meetings;
    private final ImpactResponse bounces;
    private final double dt;
    private final @Nullable ToiEvent[] current;

    /** The current forecasts, and those that they have replaced. */
    private final PriorityQueue<ToiEvent> queue = new PriorityQueue<>();

    private int mostQueued;

    ToiEventLoop(World world, RestThresholds rest) {
        this.world = world;
        this.rest = rest;
        bodies = world.bodies();
        neighbours = world.neighbours();
        paths = new Trajectories(bodies);
        lookout = new StaticToi(world, paths);
        meetings = new PairToi(world, paths, rest);
        bounces = new ImpactResponse(world, rest);
        dt = world.request().dt();
        current = new ToiEvent[bodies.count];
    }

    @SuppressWarnings("ReferenceEquality") // An equal forecast that has been replaced is still not the current one.
    void run() {
        planAll();
        for (ToiEvent next = queue.poll(); next != null; next = queue.poll()) {
            world.budget().spend(64);
            if (current[next.body()] == next) {
                world.log().setElapsed(next.time());
                happen(next);
            }
        }
        for (int i = 0; i < bodies.count; i++) {
            if (!bodies.removed[i]) {
                land(i);
            }
        }
    }

    private void planAll() {
        paths.reset();
        neighbours.reset();
        for (int i = 0; i < bodies.count; i++) {
            current[i] = bodies.removed[i] ? null : claimPath(i, 0, firstLook(i));
        }
        neighbours.rebuild();
        for (int i = 0; i < bodies.count; i++) {
            if (!bodies.removed[i]) {
                schedule(i, 0, current[i], neighbours.later(i, i));
            }
        }
    }

    private void happen(ToiEvent next) {
        int i = next.body();
        double now = next.time();
        if (next instanceof ToiEvent.Meeting meeting) {
            meet(meeting);
        } else if (next instanceof ToiEvent.Horizon horizon) {
            plan(i, now, FARTHER * horizon.lookAhead());
        } else if (next instanceof ToiEvent.Sink) {
            paths.arrive(i, now);
            world.sinks().remove(i, next.other(), world.log());
        } else {
            paths.arrive(i, now);
            if (next instanceof ToiEvent.Obstacle hit) {
                bounces.offObstacle(hit);
            } else {
                bounces.offWall(i, next.other(), now);
            }
            plan(i, now, firstLook(i));
        }
    }

    private void meet(ToiEvent.Meeting meeting) {
        double now = meeting.time();
        if (bodies.removed[meeting.other()] || paths.impacts(meeting.other()) != meeting.otherImpacts()) {
            plan(meeting.body(), now, firstLook(meeting.body()));
            return;
        }
        int a = meeting.a();
        int b = meeting.b();
        boolean aMoved = paths.arrive(a, now);
        boolean bMoved = paths.arrive(b, now);
        if (!bounces.offEachOther(a, b, meeting.normal())) {
            paths.makeWait(a);
            paths.makeWait(b);
        }
        if (aMoved || a == meeting.body()) {
            plan(a, now, firstLook(a));
        }
        if (bMoved || b == meeting.body()) {
            plan(b, now, firstLook(b));
        }
    }

    private void plan(int i, double now, double lookAhead) {
        ToiEvent alone = claimPath(i, now, lookAhead);
        schedule(i, now, alone, neighbours.around(i));
    }

    /** Claims the body's path up to its forecast with no other bodies about, and returns that forecast. */
    private @Nullable ToiEvent claimPath(int i, double now, double lookAhead) {
        double until = Math.min(dt, now + lookAhead);
        ToiEvent first = lookout.first(i, now, until);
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
            first = ToiEvent.earlier(first, meetings.between(i, others.get(k), now));
        }
        current[i] = first;
        if (first != null) {
            if (queue.size() == mostQueued) {
                world.budget().reserve(FORECAST_BYTES);
                mostQueued++;
            }
            queue.add(first);
        }
    }

    private double firstLook(int i) {
        double pace = paths.pace(i);
        double distance = FIRST_LOOK * bodies.size[i];
        return pace * dt <= distance ? dt : Math.max(distance / pace, SHORTEST_LOOK * dt);
    }

    /** A body that is crushed on the spot has lost its speed to its impacts; gravity would else add to it for ever. */
    private void land(int i) {
        paths.advance(i, dt);
        world.walls().clamp(i);
        if (paths.waits(i) && rest.hasGravity() && rest.restitution() < 1 && paths.travelled(i) < bodies.size[i]) {
            bodies.stop(i);
        }
    }
}
