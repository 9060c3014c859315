/** What a caller asks to have simulated, and its validation. */
@NullMarked
package dev.hitbox.simulation.request;

import org.jspecify.annotations.NullMarked;
