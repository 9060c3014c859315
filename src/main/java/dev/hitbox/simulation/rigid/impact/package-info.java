/** Impacts: the instant impulses of bodies that meet at speed, resolved in the order of their times. */
@NullMarked
package dev.hitbox.simulation.rigid.impact;

import org.jspecify.annotations.NullMarked;
