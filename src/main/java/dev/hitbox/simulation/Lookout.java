package dev.hitbox.simulation;

import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.Impact;
import org.jspecify.annotations.Nullable;

/** Forecasts when a body meets a wall, an obstacle or a sink. */
final class Lookout {
    private final World world;
    private final Bodies bodies;
    private final Paths paths;

    Lookout(World world, Paths paths) {
        this.world = world;
        this.bodies = world.bodies();
        this.paths = paths;
    }

    /** The first such meeting from {@code now} to {@code until}. */
    @Nullable
    Forecast first(int i, double now, double until) {
        Forecast first = wall(i, now, until);
        if (!world.obstacles().isEmpty()) {
            first = Forecast.earlier(first, obstacle(i, now, first == null ? until : first.time()));
        }
        if (!world.sinks().isEmpty()) {
            first = Forecast.earlier(first, sink(i, now, first == null ? until : first.time()));
        }
        return first;
    }

    private @Nullable Forecast wall(int i, double now, double until) {
        Forecast first = null;
        for (int wall = 0; wall < world.walls().count() && !paths.waits(i); wall++) {
            double closing = world.walls().closing(i, wall);
            double gap = world.walls().gap(i, wall);
            if (closing > 0 && gap <= closing * (until - paths.since(i))) {
                double time = Math.max(now, Math.min(until, paths.since(i) + gap / closing));
                first = Forecast.earlier(first, new Forecast.Wall(time, i, wall));
            }
        }
        return first;
    }

    private @Nullable Forecast obstacle(int i, double now, double until) {
        Vec velocity = paths.velocity(i);
        Impact impact = world.obstacles().sweep(i, paths.position(i, now), velocity.times(until - now));
        return impact == null
                ? null
                : new Forecast.Obstacle(Math.min(until, now + impact.distance() / velocity.length()), i, impact);
    }

    private @Nullable Forecast sink(int i, double now, double until) {
        Vec velocity = paths.velocity(i);
        if (velocity.isZero()) {
            Sinks.Entry entry = world.sinks().holding(i);
            return entry == null ? null : new Forecast.Sink(now, i, entry.sink());
        }
        Vec center = bodies.center(i).plus(velocity, now - paths.since(i));
        Sinks.Entry entry = world.sinks().along(i, center, velocity.unit(), velocity.length() * (until - now));
        return entry == null
                ? null
                : new Forecast.Sink(Math.min(until, now + entry.distance() / velocity.length()), i, entry.sink());
    }
}
