package dev.hitbox.narrowphase.cast;

import dev.hitbox.geometry.Vec;

/**
 * Where a moving shape is stopped.
 *
 * @param obstacle the number under which the obstacle was added to the {@link ShapeCast}
 * @param distance along the direction of travel
 * @param offset the mover's offset once it touches
 * @param normal faces the mover
 */
public record ShapeCastHit(int obstacle, double distance, Vec offset, Vec point, Vec normal) {}
