/** A uniform grid, held in a spatial hash. */
@NullMarked
package dev.hitbox.broadphase.grid;

import org.jspecify.annotations.NullMarked;
