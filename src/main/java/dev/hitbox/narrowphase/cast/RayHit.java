package dev.hitbox.narrowphase.cast;

import dev.hitbox.geometry.Vec;

/**
 * Where a ray first meets a shape.
 *
 * @param normal faces the ray; it is the ray's reverse where the surface has no single normal
 * @param inside whether the ray starts inside the shape
 * @param corner whether it hits a corner or the end of a line, which may be part of a {@link Seam}
 */
public record RayHit(double distance, Vec point, Vec normal, boolean inside, boolean corner) {}
