/** Collision shapes from maps of the Tiled editor. */
@NullMarked
package dev.hitbox.io.tiled;

import org.jspecify.annotations.NullMarked;
