package dev.hitbox.query.paths;

import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;

/** A shape, which each place on its path turns about the origin and then moves. */
public record Mover(TaggedShape shape, TimedPath path) {
    public Mover with(TaggedShape other) {
        return new Mover(other, path);
    }

    /** The shape where it is at a time within its path. */
    public Shape at(double time) {
        return path.at(time).transform().apply(shape.shape());
    }
}
