/** The pairs of a scene that collide. */
@NullMarked
package dev.hitbox.query.pairs;

import org.jspecify.annotations.NullMarked;
