/**
 * Collision shapes from maps of the Tiled editor. {@code document} parses TMX and JSON into one tree. The classes here
 * are named after Tiled's own concepts, and {@code TiledShapes} walks them. {@code merge} unites the tiles' shapes.
 */
@NullMarked
package dev.hitbox.io.tiled;

import org.jspecify.annotations.NullMarked;
