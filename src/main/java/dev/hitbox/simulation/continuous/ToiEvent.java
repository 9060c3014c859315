package dev.hitbox.simulation.continuous;

import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.cast.ShapeCastHit;
import org.jspecify.annotations.Nullable;

/** The next event on a body's path, if nothing intervenes. Events order by time, then a, kind and b. */
sealed interface ToiEvent extends Comparable<ToiEvent> {
    double time();

    /** The body that the event was predicted for. */
    int body();

    /** The index of what it meets. */
    int other();

    record Sink(
            @Override double time,
            @Override int body,
            @Override int other) implements ToiEvent {}

    record Wall(
            @Override double time,
            @Override int body,
            @Override int other) implements ToiEvent {}

    record Obstacle(@Override double time, @Override int body, ShapeCastHit impact) implements ToiEvent {
        @Override
        public int other() {
            return impact.obstacle();
        }
    }

    /**
     * An impact with another body.
     *
     * @param otherImpacts the other's {@link Trajectories#impacts} when this was predicted
     * @param normal from the lower index to the higher
     */
    record Pair(
            @Override double time,
            @Override int body,
            @Override int other,
            int otherImpacts,
            Vec normal) implements ToiEvent {
        @Override
        public int a() {
            return Math.min(body, other);
        }

        @Override
        public int b() {
            return Math.max(body, other);
        }
    }

    /** The end of the part of the path that has been searched. */
    record Horizon(@Override double time, @Override int body, double lookAhead) implements ToiEvent {
        @Override
        public int other() {
            return body;
        }
    }

    default int a() {
        return body();
    }

    default int b() {
        return other();
    }

    static @Nullable ToiEvent earlier(@Nullable ToiEvent one, @Nullable ToiEvent another) {
        return one == null || (another != null && another.compareTo(one) < 0) ? another : one;
    }

    @Override
    default int compareTo(ToiEvent that) {
        if (time() != that.time()) {
            return time() < that.time() ? -1 : 1;
        }
        int order = Integer.compare(a(), that.a());
        order = order != 0 ? order : Integer.compare(rank(), that.rank());
        order = order != 0 ? order : Integer.compare(b(), that.b());
        return order != 0 ? order : Integer.compare(body(), that.body());
    }

    private int rank() {
        if (this instanceof Sink) {
            return 0;
        }
        if (this instanceof Wall) {
            return 1;
        }
        return this instanceof Obstacle ? 2 : this instanceof Pair ? 3 : 4;
    }
}
