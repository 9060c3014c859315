/** Spatial indexes: bounds in, indices out. Nothing here knows a shape. */
@NullMarked
package dev.hitbox.broadphase;

import org.jspecify.annotations.NullMarked;
