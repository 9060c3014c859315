/** Parses Tiled's XML and JSON files into one element tree, and resolves the references between them. */
@NullMarked
package dev.hitbox.io.tiled.document;

import org.jspecify.annotations.NullMarked;
