package dev.hitbox.simulation.world;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.cast.RayCast;
import dev.hitbox.narrowphase.cast.RayHit;
import dev.hitbox.simulation.StaticGeometry;
import dev.hitbox.simulation.result.Event;
import dev.hitbox.simulation.result.EventLog;
import org.jspecify.annotations.Nullable;

/** Sensors that remove a body when its centroid enters one. */
public final class Sinks {
    /** The centre reaches a sink after travelling so far. */
    public record Entry(int sink, double distance) {}

    private final StaticGeometry geometry;
    private final Bodies bodies;
    private final EventLog log;
    private final Budget budget;

    Sinks(StaticGeometry geometry, Bodies bodies, EventLog log, Budget budget) {
        this.geometry = geometry;
        this.bodies = bodies;
        this.log = log;
        this.budget = budget;
    }

    public boolean isEmpty() {
        return geometry.isEmpty();
    }

    /** The first sink that contains the body's centre, on its outline or inside. */
    public @Nullable Entry containing(int body, Vec center) {
        for (int sink : geometry.overlapping(bodies.tags(body), pointBounds(body, center), budget)) {
            if (geometry.contains(sink, center, budget)) {
                return new Entry(sink, 0);
            }
        }
        return null;
    }

    /** The first sink on the path of the body's centre from {@code center} along a unit direction. */
    public @Nullable Entry rayCast(int body, Vec center, Vec direction, double length) {
        @Nullable Entry[] first = {null};
        geometry.along(bodies.tags(body), pointBounds(body, center), direction, length, budget, sink -> {
            Entry best = first[0];
            double limit = best == null ? length : best.distance;
            RayHit hit = RayCast.first(geometry.get(sink), center, direction, limit, Tolerance.ROUNDING, budget);
            if (hit == null || (best != null && hit.distance() == limit && sink > best.sink)) {
                return limit;
            }
            first[0] = new Entry(sink, hit.distance());
            return hit.distance();
        });
        return first[0];
    }

    public void remove(int body, int sink) {
        Vec velocity = bodies.velocity(body);
        double impulse = bodies.mass[body] * velocity.length();
        log.add(Event.Kind.SINK, body, sink, bodies.center(body), velocity.unit(), impulse);
        bodies.setVelocity(body, Vec.ZERO);
        bodies.removed[body] = true;
    }

    private Bounds pointBounds(int body, Vec center) {
        return Bounds.at(center).grown(bodies.tolerance(body));
    }
}
