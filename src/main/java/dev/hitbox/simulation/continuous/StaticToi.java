package dev.hitbox.simulation.continuous;

import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.cast.ShapeCastHit;
import dev.hitbox.simulation.world.Bodies;
import dev.hitbox.simulation.world.Sinks;
import dev.hitbox.simulation.world.World;
import org.jspecify.annotations.Nullable;

/** The time of impact of a body with a wall, an obstacle or a sink. */
final class StaticToi {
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
