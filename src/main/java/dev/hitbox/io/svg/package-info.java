/** Debug pictures: a request and its answer, drawn as one self-contained SVG document. */
@NullMarked
package dev.hitbox.io.svg;

import org.jspecify.annotations.NullMarked;
