/** The state that the solvers without rotation step: bodies in flat arrays, and static geometry. */
@NullMarked
package dev.hitbox.simulation.world;

import org.jspecify.annotations.NullMarked;
