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
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** Sensors that remove a body when its centroid enters one. */
public record Sinks(StaticGeometry geometry, Bodies bodies, EventLog log, Budget budget) {
    /** The centre reaches a sink after travelling so far. */
    public record Entry(int sink, double distance) {}

    public boolean isEmpty() {
        return geometry.isEmpty();
    }

    /** The first sink that contains the body's centre, on its outline or inside. */
    public @Nullable Entry containing(int body, Vec center) {
        for (int sink : geometry.overlapping(bodies.tags(body), Bounds.at(center), budget)) {
            if (geometry.contains(sink, center, budget)) {
                return new Entry(sink, 0);
            }
        }
        return null;
    }

    /** The first sink on the path of the body's centre from {@code center} along a unit direction. */
    public @Nullable Entry rayCast(int body, Vec center, Vec direction, double length) {
        var entries = new ArrayList<Entry>();
        geometry.along(bodies.tags(body), Bounds.at(center), direction, () -> length, budget, sink -> {
            RayHit hit = RayCast.first(geometry.get(sink), center, direction, length, Tolerance.ROUNDING, budget);
            if (hit != null) {
                entries.add(new Entry(sink, hit.distance()));
            }
        });
        return entries.isEmpty()
                ? null
                : Collections.min(
                        entries, Comparator.comparingDouble(Entry::distance).thenComparingInt(Entry::sink));
    }

    public void remove(int body, int sink) {
        Vec velocity = bodies.velocity(body);
        double impulse = bodies.mass[body] * velocity.length();
        log.add(Event.Kind.SINK, body, sink, bodies.center(body), velocity.unit(), impulse);
        bodies.setVelocity(body, Vec.ZERO);
        bodies.removed[body] = true;
    }
}
