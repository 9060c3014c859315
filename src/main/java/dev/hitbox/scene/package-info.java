/** A list of shapes in columns, its kept index, and its layer filter. */
@NullMarked
package dev.hitbox.scene;

import org.jspecify.annotations.NullMarked;
