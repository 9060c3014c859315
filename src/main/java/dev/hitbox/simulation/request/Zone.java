package dev.hitbox.simulation.request;

import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.TaggedShape;
import org.jspecify.annotations.Nullable;

/**
 * A sensor that acts on a body whose centroid is inside it.
 *
 * @param deceleration replaces the scene's; null to keep it
 * @param acceleration adds to gravity
 * @param sinkBelowSpeed a slower body is removed; 0 for none
 */
public record Zone(TaggedShape shape, @Nullable Double deceleration, Vec acceleration, double sinkBelowSpeed) {
    public Zone with(TaggedShape other) {
        return new Zone(other, deceleration, acceleration, sinkBelowSpeed);
    }
}
