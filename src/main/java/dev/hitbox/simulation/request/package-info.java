/** What a caller asks to have simulated. */
@NullMarked
package dev.hitbox.simulation.request;

import org.jspecify.annotations.NullMarked;
