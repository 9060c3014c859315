/**
 * Rigid-body dynamics: bodies that turn, rub, bounce and may be jointed. Start at {@link
 * dev.hitbox.simulation.rigid.RigidStepper}, which takes a tick through these stages:
 *
 * <ol>
 *   <li>{@code ContactFinder} gives nearby fixtures a {@code Contact}, from their {@code Manifold}, and {@code Dormancy}
 *       leaves out the islands that are at rest.
 *   <li>In each substep, {@code ImpactSolver} resolves collisions at their times. {@code ActiveSet} then solves contacts
 *       as soft constraints, and hands each {@code Mechanism} to a {@code MechanismSolver}. Both solvers state their
 *       problems as a {@code RowSystem}.
 *   <li>{@code TunnellingGuard}, {@code Equilibrium} and {@code Sensors} judge the motion that was made.
 * </ol>
 *
 * <p>A tick may depend only on what an answer carries: poses, velocities, and the forces in {@code WarmStarts}. All
 * else that outlives a tick, such as fat boxes and dormancy, saves work and changes no bit. Every constant that shapes
 * a result is in {@code Tolerances}.
 */
@NullMarked
package dev.hitbox.simulation.rigid;

import org.jspecify.annotations.NullMarked;
