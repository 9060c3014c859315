/**
 * Bodies that move, bounce and settle, under one of four solvers.
 *
 * <p>Start at {@link dev.hitbox.simulation.Simulation}, which drives one {@link dev.hitbox.simulation.Stepper} through
 * the steps of a {@code request} to a {@code result}. A {@link dev.hitbox.simulation.Batch} does so for many variants
 * of one prepared scene. The steppers are in {@code rigid}, {@code continuous} and {@code discrete}; the last two move
 * bodies without turning them, and share {@code world}.
 *
 * <p>A step depends on nothing but the request and the bodies as an answer states them, which lets a caller resume a
 * run bit for bit.
 */
@NullMarked
package dev.hitbox.simulation;

import org.jspecify.annotations.NullMarked;
