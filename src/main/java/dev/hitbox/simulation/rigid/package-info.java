/** Rigid-body dynamics. Start at {@link dev.hitbox.simulation.rigid.RigidStepper}. Each subpackage uses only those before it: shape, body, collision, constraint, impact. */
@NullMarked
package dev.hitbox.simulation.rigid;

import org.jspecify.annotations.NullMarked;
