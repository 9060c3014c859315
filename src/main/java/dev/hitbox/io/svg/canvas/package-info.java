/** The drawing primitives that all pictures share: viewport, shapes, labels and SVG text. */
@NullMarked
package dev.hitbox.io.svg.canvas;

import org.jspecify.annotations.NullMarked;
