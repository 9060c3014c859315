/** Convex pairs, answered exactly from their Minkowski difference. */
@NullMarked
package dev.hitbox.narrowphase.convex;

import org.jspecify.annotations.NullMarked;
