package dev.hitbox.simulation.rigid;

import dev.hitbox.broadphase.Pair;
import dev.hitbox.simulation.request.SimulationRequest;
import dev.hitbox.simulation.request.WarmStart.ContactForces;
import org.jspecify.annotations.Nullable;

/**
 * Two fixtures whose fat boxes overlap, with what lasts from tick to tick: their materials and the forces that they
 * bore. While they are {@link #touching}, each tick makes a {@link Contact} from their manifold.
 */
final class FixturePair extends Link {
    static final int BYTES = 256;

    /** In {@link #slot}: it is not in the {@link ActiveSet}, or it is and has no contact yet. */
    static final int INACTIVE = -2;

    static final int LISTED = -1;

    /** That of the smaller body. */
    final double size;

    /** How long into the substep the fixtures have the {@link #manifold}. */
    double manifoldTime;

    /** The forces that it bore at the end of the last tick. */
    double force0;

    double force1;
    double frictionForce;
    double rollingTorque;

    final double friction;

    /** The greatest torque against rolling, per unit of normal force. */
    final double rolling;

    final double restitution;

    /** The ids of b's piece and of a's, which is the lower. */
    final long key;

    /** Whether the fixtures touch, or may before the tick ends. */
    boolean touching;

    /** The place of its contact in the {@link ContactSolver}. */
    int slot = INACTIVE;

    /** Whether either has a surface velocity. */
    final boolean belt;

    final Fixture fixtureA;
    final Fixture fixtureB;
    final Manifold manifold = new Manifold();

    FixturePair(Fixture first, Fixture second, SimulationRequest request) {
        super(first.body, second.body);
        fixtureA = first;
        fixtureB = second;
        key = key(first, second);
        belt = !a.traits.surfaceVelocity().equals(b.traits.surfaceVelocity());
        size = Math.min(a.size, b.size);
        friction = Math.sqrt(or(a.traits.friction(), request.friction()) * or(b.traits.friction(), request.friction()));
        restitution = Math.max(
                or(a.traits.restitution(), request.restitution()), or(b.traits.restitution(), request.restitution()));
        rolling = Math.max(rollingRadius(first), rollingRadius(second))
                * Math.max(
                        or(a.traits.rollingResistance(), request.rollingResistance()),
                        or(b.traits.rollingResistance(), request.rollingResistance()));
    }

    static long key(Fixture first, Fixture second) {
        return Pair.of(second.id, first.id);
    }

    private static double or(@Nullable Double own, double ofRequest) {
        return own == null ? ofRequest : own;
    }

    private static double rollingRadius(Fixture fixture) {
        return fixture.body.inverseInertia > 0 ? fixture.radius : 0;
    }

    /** Ends the contact, and forgets its forces. */
    void separate() {
        touching = false;
        force0 = force1 = frictionForce = rollingTorque = 0;
    }

    /** Whether two bodies that are still have no overlap to undo. */
    boolean isSnug() {
        return manifold.separation(manifold.deepest()) >= -Tolerances.TOUCHING * size;
    }

    @Override
    boolean bearsForce() {
        return force0 + force1 > 0;
    }

    ContactForces forces() {
        return new ContactForces(Pair.first(key), Pair.second(key), force0, force1, frictionForce, rollingTorque);
    }

    void restore(ContactForces forces) {
        force0 = forces.first();
        force1 = forces.second();
        frictionForce = forces.friction();
        rollingTorque = rolling > 0 ? forces.rolling() : 0;
    }
}
