package dev.hitbox.simulation.result;

import dev.hitbox.geometry.Vec;
import org.jspecify.annotations.Nullable;

/**
 * A collision of body {@code a}, or its meeting with a sink or a zone.
 *
 * @param step counted from 1
 * @param b an index into the list that {@code kind} names; the walls are minX, maxX, minY, maxY
 * @param normal a unit vector from a to b; for a sink or a zone, the direction of travel
 * @param impulse the size of the change in a's momentum
 */
public record Event(
        int step,
        double time,
        Kind kind,
        int a,
        int b,
        @Nullable String idA,
        @Nullable String idB,
        Vec point,
        Vec normal,
        double impulse) {

    static final int BYTES = 144;

    /** What the body met. Events of one body at one instant happen in this order. */
    public enum Kind {
        SINK,
        WALL,
        OBSTACLE,
        BODY,
        /** The body's centroid enters a zone, leaves one, or is slow enough in one to be removed. */
        ENTER,
        LEAVE,
        ZONE_SINK,
        /** A blow removes the body, which is b too. */
        BREAK,
        /** The joint b, whose a is the body, breaks. */
        JOINT_BREAK
    }
}
