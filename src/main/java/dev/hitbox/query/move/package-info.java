/** Move and slide: where a shape ends among obstacles. */
@NullMarked
package dev.hitbox.query.move;

import org.jspecify.annotations.NullMarked;
