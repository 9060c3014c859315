/** Shapes as convex pieces with mass properties. All of it is prepared once, and shared by the runs of a batch. */
@NullMarked
package dev.hitbox.simulation.rigid.shape;

import org.jspecify.annotations.NullMarked;
