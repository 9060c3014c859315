/** The k nearest shapes to each of many queries. Start at {@link dev.hitbox.query.nearest.NearestSearch}. */
@NullMarked
package dev.hitbox.query.nearest;

import org.jspecify.annotations.NullMarked;
