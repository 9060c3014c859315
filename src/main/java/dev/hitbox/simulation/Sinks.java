package dev.hitbox.simulation;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Point;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.guard.Budget;
import dev.hitbox.narrowphase.Collider;
import dev.hitbox.narrowphase.NarrowPhase;
import dev.hitbox.narrowphase.RayCast;
import dev.hitbox.narrowphase.RayHit;
import dev.hitbox.narrowphase.Relation;
import org.jspecify.annotations.Nullable;

/** The shapes that take a body out of play when its centre enters one. */
final class Sinks {
    /** The centre reaches a sink after travelling so far. */
    record Entry(int sink, double distance) {}

    private final Scenery scenery;
    private final Bodies bodies;
    private final Budget budget;

    Sinks(Scenery scenery, Bodies bodies, Budget budget) {
        this.scenery = scenery;
        this.bodies = bodies;
        this.budget = budget;
    }

    boolean isEmpty() {
        return scenery.isEmpty();
    }

    /** The first sink that holds the body's centre, on its outline or inside. */
    @Nullable
    Entry holding(int body) {
        Vec center = bodies.center(body);
        for (int sink : scenery.within(body, surroundings(body, center))) {
            var point = Collider.of(new Point(center.x(), center.y()));
            if (new NarrowPhase(Tolerance.ROUNDING, budget).relation(scenery.get(sink), point) != Relation.SEPARATE) {
                return new Entry(sink, 0);
            }
        }
        return null;
    }

    /** The first sink on the path of the body's centre from {@code center} along a unit direction. */
    @Nullable
    Entry along(int body, Vec center, Vec direction, double length) {
        @Nullable Entry[] first = {null};
        scenery.along(body, surroundings(body, center), direction, length, sink -> {
            Entry best = first[0];
            double limit = best == null ? length : best.distance;
            RayHit hit = RayCast.first(scenery.get(sink), center, direction, limit, Tolerance.ROUNDING, budget);
            if (hit == null || (best != null && hit.distance() == limit && sink > best.sink)) {
                return limit;
            }
            first[0] = new Entry(sink, hit.distance());
            return hit.distance();
        });
        return first[0];
    }

    void swallow(int body, int sink, EventLog log) {
        Vec velocity = bodies.velocity(body);
        log.add(
                Event.Kind.SINK,
                body,
                sink,
                bodies.center(body),
                velocity.unit(),
                bodies.mass[body] * velocity.length());
        bodies.stop(body);
        bodies.removed[body] = true;
    }

    private Bounds surroundings(int body, Vec center) {
        return Bounds.at(center).grown(bodies.rounding(body));
    }
}
