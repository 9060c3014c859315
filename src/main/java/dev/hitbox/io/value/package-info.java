/** Plain values as text, for every format: names, numbers and JSON strings. */
@NullMarked
package dev.hitbox.io.value;

import org.jspecify.annotations.NullMarked;
