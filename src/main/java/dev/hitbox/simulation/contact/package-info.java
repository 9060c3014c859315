/** A direct solver for frictionless contacts between bodies that only translate. It keeps nothing between steps. */
@NullMarked
package dev.hitbox.simulation.contact;

import org.jspecify.annotations.NullMarked;
