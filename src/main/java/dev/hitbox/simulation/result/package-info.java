/** What a run gives back: its last state, frames and events. */
@NullMarked
package dev.hitbox.simulation.result;

import org.jspecify.annotations.NullMarked;
