/** The stateless geometry service: scenes, and the overlap, pairs, raycast, nearest and move queries on them. */
@NullMarked
package dev.hitbox.query;

import org.jspecify.annotations.NullMarked;
