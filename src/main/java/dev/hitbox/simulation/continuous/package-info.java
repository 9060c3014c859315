/** Continuous collision detection: the solver that advances from one time of impact to the next. */
@NullMarked
package dev.hitbox.simulation.continuous;

import org.jspecify.annotations.NullMarked;
