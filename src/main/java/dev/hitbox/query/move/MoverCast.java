package dev.hitbox.query.move;

import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.cast.ShapeCastHit;
import org.jspecify.annotations.Nullable;

/**
 * Casts one mover among its obstacles. Places are offsets from where the mover was at the start of its move.
 *
 * @param magnitude the size of the coordinates that the move's rounding errors go by
 */
record MoverCast(PreparedShape mover, Obstacles obstacles, Tolerance tolerance, double magnitude) {
    /** A slide is cut short after this many casts along its way. */
    static final int MAX_PER_MOVE = 1024;

    /** A length that may be nothing but rounding. */
    double slack() {
        return Tolerance.ROUNDING.at(magnitude);
    }

    /** What stops the mover. A surface that it only reaches as its path ends does not. */
    @Nullable
    ShapeCastHit blocking(Vec offset, Vec delta) {
        ShapeCastHit hit = reaching(offset, delta);
        boolean arrives = hit != null && hit.distance() > 0 && hit.distance() >= delta.length() - slack() / 4;
        return arrives ? null : hit;
    }

    /** How far the mover gets. */
    Vec reached(Vec offset, Vec delta) {
        ShapeCastHit hit = blocking(offset, delta);
        return hit == null ? offset.plus(delta) : hit.offset();
    }

    /** The first surface that the mover reaches head-on. */
    @Nullable
    ShapeCastHit reaching(Vec offset, Vec delta) {
        return obstacles.cast(mover, offset, delta, tolerance);
    }
}
