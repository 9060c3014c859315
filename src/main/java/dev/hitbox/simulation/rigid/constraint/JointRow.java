package dev.hitbox.simulation.rigid.constraint;

import dev.hitbox.simulation.request.Joint;

/**
 * One scalar constraint of a joint at the bodies' present poses.
 *
 * @param error how far the row's coordinate is above where it belongs; for a limit, the room that is left
 */
record JointRow(Law law, Jacobian jacobian, double error) {
    /** What a row demands. */
    sealed interface Law {}

    /** The rows without parameters. */
    enum Stop implements Law {
        /** The error is 0. */
        EQUALITY,
        /** The error is not negative. */
        LIMIT
    }

    /** The row moves at a speed, in radians or lengths per second, if at most this force can make it. */
    record Drive(double speed, double maxForce) implements Law {}

    /** A force in proportion to the error. */
    record Elastic(Joint.Spring spring) implements Law {}
}
