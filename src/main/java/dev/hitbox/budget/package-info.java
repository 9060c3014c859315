/** What a request may cost, and the two ways to refuse it: invalid input and a limit passed. */
@NullMarked
package dev.hitbox.budget;

import org.jspecify.annotations.NullMarked;
