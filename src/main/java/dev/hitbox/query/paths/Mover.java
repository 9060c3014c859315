package dev.hitbox.query.paths;

import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import org.jspecify.annotations.Nullable;

/**
 * A shape, which each place on its path turns about the origin and then moves.
 *
 * @param idle null if the caller has not said
 */
public record Mover(
        TaggedShape shape, TimedPath path, @Nullable Idle idle) {
    /** Where a mover is outside the times of its path. */
    public enum Idle {
        ABSENT,
        /** At its first or last pose, from the schedule's first time to its last. */
        PARKED
    }

    public Mover with(TaggedShape other) {
        return new Mover(other, path, idle);
    }

    /** This mover, with that for its {@code idle} unless it has its own. */
    Mover orIdle(@Nullable Idle fallback) {
        return idle == null ? new Mover(shape, path, fallback) : this;
    }

    /** The shape where it is at a time within its path. */
    public Shape at(double time) {
        return path.at(time).transform().apply(shape.shape());
    }
}
