package dev.hitbox.query.move;

import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.cast.ShapeCastHit;

/** Collide and slide: casts the mover, and projects the rest of the move onto each surface that it hits. */
final class MoveAndSlide {
    private MoveAndSlide() {}

    /** Continues the path by {@code delta}; only up to the first hit unless it {@code slides}. */
    static void run(MoverCast cast, Vec delta, boolean slides, MovePath path) {
        Vec remaining = delta;
        while (remaining.dot(delta.unit()) > Tolerance.ROUNDING.at(delta.length())) {
            ShapeCastHit hit = cast.blocking(path.offset(), remaining);
            // Two surfaces hold the mover if the slide leads straight back into the one before the last.
            if (hit != null && hit.distance() <= cast.slack() && path.hadNormal(2, hit.normal())) {
                return;
            }
            if (hit == null) {
                path.advance(path.offset().plus(remaining), 1);
                return;
            }
            if (path.hits().size() == MoverCast.MAX_PER_MOVE) {
                path.truncate();
                return;
            }
            double share = Math.min(1, hit.distance() / remaining.length());
            path.advance(hit.offset(), share);
            path.add(cast.obstacles().describe(hit, path.fraction()));
            Vec tangent = hit.normal().left();
            remaining = slides ? tangent.times(remaining.dot(tangent) * (1 - share)) : Vec.ZERO;
        }
    }
}
