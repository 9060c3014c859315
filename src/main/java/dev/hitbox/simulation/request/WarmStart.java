package dev.hitbox.simulation.request;

import java.util.List;

/**
 * The forces that a body's contacts and joints bore at the end of a step, from which the next step's solve starts.
 *
 * @param checksum of the body's island, that is, of all the bodies that these forces link it to
 */
public record WarmStart(long checksum, List<ContactForces> contacts, List<JointForces> joints) {
    /**
     * The forces between two convex pieces, which are numbered through the walls, obstacles and bodies.
     *
     * @param piece the higher number, and {@code other} the lower
     * @param first the normal force at one point of the manifold, and {@code second} that at the other
     * @param rolling the torque of rolling resistance
     */
    public record ContactForces(int piece, int other, double first, double second, double friction, double rolling) {}

    /** The force or torque in each of a joint's constraint rows. */
    public record JointForces(int joint, List<Double> rows) {}

    long bytes() {
        return 96 + 56L * contacts.size() + 256L * joints.size();
    }
}
