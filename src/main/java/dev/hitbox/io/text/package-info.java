/** Bytes to UTF-8: gzip and character encodings. */
@NullMarked
package dev.hitbox.io.text;

import org.jspecify.annotations.NullMarked;
