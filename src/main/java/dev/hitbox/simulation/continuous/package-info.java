/**
 * Continuous collision detection: the solver that advances from one time of impact to the next. Start reading at {@code
 * ContinuousStepper}.
 */
@NullMarked
package dev.hitbox.simulation.continuous;

import org.jspecify.annotations.NullMarked;
