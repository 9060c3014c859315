/** The area of the intersection of two shapes. */
@NullMarked
package dev.hitbox.narrowphase.area;

import org.jspecify.annotations.NullMarked;
