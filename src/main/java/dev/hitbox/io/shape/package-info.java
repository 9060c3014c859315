/** From fields to shapes, for every format: a shape's fields, its builder, and the sinks that collect the result. */
@NullMarked
package dev.hitbox.io.shape;

import org.jspecify.annotations.NullMarked;
