/** The incremental broad phase of a simulation: neighbour lists over enlarged bounds. */
@NullMarked
package dev.hitbox.simulation.world.neighbours;

import org.jspecify.annotations.NullMarked;
