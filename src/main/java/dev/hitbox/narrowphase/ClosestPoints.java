package dev.hitbox.narrowphase;

import dev.hitbox.geometry.Vec;

/**
 * The closest points of two shapes or, where they overlap, the ends of their minimum translation vector.
 *
 * @param distance negative where they overlap
 * @param normal a unit vector from a to b
 * @param pointA on a's outline
 * @param pointB on b's outline, at {@code pointA + normal × distance}
 */
public record ClosestPoints(double distance, Vec normal, Vec pointA, Vec pointB) {
    SignedDistance gap() {
        return new SignedDistance(distance, normal);
    }
}
