/** What a request may cost: its limits, deadline and memory, and its use of idle cores. */
@NullMarked
package dev.hitbox.budget;

import org.jspecify.annotations.NullMarked;
