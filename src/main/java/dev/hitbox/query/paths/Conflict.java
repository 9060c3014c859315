package dev.hitbox.query.paths;

import dev.hitbox.geometry.Vec;

/**
 * A longest stretch of time in which mover {@code a} is too near a later mover or an obstacle {@code b}.
 *
 * @param point on a's outline at {@code start}
 */
public record Conflict(int a, Kind kind, int b, double start, double end, Vec point) {
    static final int BYTES = 96;

    /** The list in which {@code b} is a position. */
    public enum Kind {
        MOVER,
        OBSTACLE
    }
}
