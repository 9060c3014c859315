/**
 * Exact answers about two shapes. Convex shapes meet through their Minkowski {@code Difference}; all others through
 * the edges of their {@code Outline}, so no shape is ever cut into pieces and there are no inner seams.
 *
 * <p>Throughout, {@code tolerance} is the caller's length that counts as touching, which may be 0, and {@code slack}
 * is the size of rounding errors, which is never taken from the caller.
 */
@NullMarked
package dev.hitbox.narrowphase;

import org.jspecify.annotations.NullMarked;
