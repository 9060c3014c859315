/** The solvers that move every body and then resolve overlaps. */
@NullMarked
package dev.hitbox.simulation.discrete;

import org.jspecify.annotations.NullMarked;
