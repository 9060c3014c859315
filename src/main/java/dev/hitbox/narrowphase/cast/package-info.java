/** Ray casts and shape casts: the time of impact along a straight path. */
@NullMarked
package dev.hitbox.narrowphase.cast;

import org.jspecify.annotations.NullMarked;
