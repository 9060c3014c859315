/** A direct solver for frictionless contacts between bodies that only translate. Start at {@code Island}. */
@NullMarked
package dev.hitbox.simulation.contact;

import org.jspecify.annotations.NullMarked;
