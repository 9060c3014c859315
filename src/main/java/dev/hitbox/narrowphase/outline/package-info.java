/** Concave pairs, related edge by edge through a BVH of each outline. */
@NullMarked
package dev.hitbox.narrowphase.outline;

import org.jspecify.annotations.NullMarked;
