/** Polygon validity and repair: what region an outline stands for when it touches, retraces or crosses itself. */
@NullMarked
package dev.hitbox.geometry.validity;

import org.jspecify.annotations.NullMarked;
