/** JSON as streams: a typed cursor, a writer, and the shapes and options that every request is made of. */
@NullMarked
package dev.hitbox.io.json;

import org.jspecify.annotations.NullMarked;
