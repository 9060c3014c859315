/**
 * Rigid-body dynamics: bodies that turn, rub, bounce and may be jointed. Start at {@link
 * dev.hitbox.simulation.rigid.RigidStepper}, which takes a tick through these stages:
 *
 * <ol>
 *   <li>{@code ContactFinder} takes the {@code Manifold} of fixtures that are neighbours in the {@code FixtureTree}, and
 *       gives those that touch a {@code Contact}. {@code Dormancy} leaves out the islands that are at rest.
 *   <li>{@code ActiveSet} holds what is left: bodies, contacts, and each {@code Mechanism} of {@code JointConstraint}s.
 *   <li>In each substep, {@code ImpactSolver} resolves collisions at their times. Contacts, and the {@code SoftJoint}s of
 *       wide meshes, are then solved as soft constraints, and other mechanisms by a {@code MechanismSolver}. It and the
 *       impact solver state their problems as a {@code RowSystem}.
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
