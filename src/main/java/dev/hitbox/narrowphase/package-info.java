/**
 * The narrow phase: exact answers about two shapes. Convex shapes meet through their Minkowski difference, and all
 * others through a BVH of their edges, so there is no convex decomposition and no inner seam. Start at {@link
 * dev.hitbox.narrowphase.NarrowPhase}; rays and moving shapes are in {@code cast}.
 *
 * <pre>{@code
 * var narrowPhase = new NarrowPhase(Tolerance.ROUNDING, budget);
 * Contact contact = narrowPhase.contact(PreparedShape.of(a), PreparedShape.of(b), Touching.AUTO);
 * }</pre>
 *
 * <p>Throughout, {@code tolerance} is the caller's length that counts as touching, which may be 0, and {@code slack} is
 * the size of rounding errors, which is never taken from the caller.
 */
@NullMarked
package dev.hitbox.narrowphase;

import org.jspecify.annotations.NullMarked;
