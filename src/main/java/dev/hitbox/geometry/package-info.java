/** Vectors, bounds, tolerance and the shapes, as immutable values in the caller's units. */
@NullMarked
package dev.hitbox.geometry;

import org.jspecify.annotations.NullMarked;
