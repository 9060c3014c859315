package dev.hitbox.simulation;

import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.TaggedShape;

/**
 * The whole state of one body.
 *
 * @param mass from {@link SimulationRequest#SMALLEST} to {@link #HEAVIEST}
 * @param removed whether it has entered a sink, after which it neither moves nor meets anything
 */
public record Body(TaggedShape shape, Vec velocity, double mass, boolean removed) {
    public static final double DEFAULT_MASS = 1;

    /** Room for a star in grams, while no energy overflows. */
    public static final double HEAVIEST = 1e50;

    /** An upper estimate of the heap that a frame's copy takes; the tags are shared. */
    public long bytes() {
        return 176 + 16L * shape.shape().vertexCount();
    }
}
