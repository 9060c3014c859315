/**
 * Move and slide: where a shape ends among obstacles, by shape casts. Start reading at {@code MoveSolver}; the {@code
 * CharacterController} adds slopes, steps and snapping to the ground.
 */
@NullMarked
package dev.hitbox.query.move;

import org.jspecify.annotations.NullMarked;
