/**
 * Hitbox beside its peers. {@code ./mvnw -q -Pbench} runs everything, and {@code -Dbench="pairs 100,000"} only the rows
 * whose suite and name have all of those words.
 */
@NullMarked
package dev.hitbox.bench;

import org.jspecify.annotations.NullMarked;
