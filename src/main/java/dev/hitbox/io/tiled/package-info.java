/**
 * Collision shapes from maps of the Tiled editor. Start at {@code TiledShapes}, which walks the tree of {@code Element}s that
 * {@code TmxParser} and {@code TmjParser} make of XML and JSON alike. The other classes are named after Tiled's own concepts.
 */
@NullMarked
package dev.hitbox.io.tiled;

import org.jspecify.annotations.NullMarked;
