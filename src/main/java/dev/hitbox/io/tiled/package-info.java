/**
 * Collision shapes from maps of the Tiled editor. Both syntaxes are read into {@code Element}s in the vocabulary of
 * TMX, so each of Tiled's rules is written once.
 */
@NullMarked
package dev.hitbox.io.tiled;

import org.jspecify.annotations.NullMarked;
