/** Collision detection: candidate pairs, contact manifolds, seams, times of impact and the guard against tunnelling. */
@NullMarked
package dev.hitbox.simulation.rigid.collision;

import org.jspecify.annotations.NullMarked;
