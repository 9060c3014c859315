/** Continuous collision detection along timed paths. Start reading at {@code ConflictSearch}. */
@NullMarked
package dev.hitbox.query.paths.search;

import org.jspecify.annotations.NullMarked;
