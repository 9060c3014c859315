/** Unites the shapes of a tile layer into polygons. */
@NullMarked
package dev.hitbox.io.tiled.merge;

import org.jspecify.annotations.NullMarked;
