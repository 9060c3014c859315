/**
 * The state that the solvers without rotation step: bodies in flat arrays, their neighbour lists, and static geometry.
 * Start at {@link dev.hitbox.simulation.world.WorldStepper}.
 */
@NullMarked
package dev.hitbox.simulation.world;

import org.jspecify.annotations.NullMarked;
