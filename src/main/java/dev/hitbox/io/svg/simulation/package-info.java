/** Pictures of a simulation: an animation, snapshots, or the paths of a batch. */
@NullMarked
package dev.hitbox.io.svg.simulation;

import org.jspecify.annotations.NullMarked;
