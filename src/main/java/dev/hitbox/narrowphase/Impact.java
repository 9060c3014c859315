package dev.hitbox.narrowphase;

import dev.hitbox.geometry.Vec;

/**
 * Where a moving shape is stopped.
 *
 * @param obstacle the number under which the obstacle was added to the {@link Sweep}
 * @param distance along the direction of travel
 * @param offset the mover's offset once it touches
 * @param normal faces the mover
 */
public record Impact(int obstacle, double distance, Vec offset, Vec point, Vec normal) {}
