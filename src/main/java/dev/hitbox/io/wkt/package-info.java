/** Well-known text and binary, as the cells of a table hold them. */
@NullMarked
package dev.hitbox.io.wkt;

import org.jspecify.annotations.NullMarked;
