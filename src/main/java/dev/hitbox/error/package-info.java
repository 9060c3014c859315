/** Violations, warnings, and the two ways to refuse a request: invalid input and a limit passed. */
@NullMarked
package dev.hitbox.error;

import org.jspecify.annotations.NullMarked;
