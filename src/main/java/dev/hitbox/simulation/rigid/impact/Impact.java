package dev.hitbox.simulation.rigid.impact;

import dev.hitbox.geometry.Vec;
import dev.hitbox.simulation.rigid.shape.Piece;

/**
 * A collision of a body with a wall, an obstacle or an earlier body.
 *
 * @param time since the start of the tick
 * @param normal from the other to the body
 * @param impulse what the body received
 */
public record Impact(double time, int body, Piece.Owner other, Vec point, Vec normal, Vec impulse) {
    /** Two contacts of the same pair at one instant, as one collision. */
    Impact plus(Impact more) {
        double share = more.impulse.length() / (impulse.length() + more.impulse.length());
        return new Impact(
                time,
                body,
                other,
                point.plus(more.point.minus(point), share),
                normal.plus(more.normal.minus(normal), share).unit(),
                impulse.plus(more.impulse));
    }
}
