package dev.hitbox.query.move;

import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.cast.ShapeCastHit;
import org.jspecify.annotations.Nullable;

/**
 * Step climbing: casts the mover up by the step height, forward, and down again. Where a lintel is then in its way, it
 * looks for a lower lift that clears both that and the sill, by bisection.
 */
record StepClimb(CharacterSettings character, MoverCast cast, GroundProbe ground) {
    /** Where the mover stands after going forward by up to so much, or null if no low step is in its way. */
    @Nullable
    Vec attempt(Vec start, Vec forward) {
        if (character.stepHeight() == 0) {
            return null;
        }
        Vec up = character.up();
        Vec lifted = cast.reached(start, up.times(character.stepHeight()));
        double lift = lifted.minus(start).dot(up);
        double low = 0;
        double high = lift;
        do {
            ShapeCastHit ahead = cast.blocking(lifted, forward);
            if (ahead == null || ahead.distance() > ground.skin()) {
                Vec over = ahead == null ? lifted.plus(forward) : ahead.offset();
                return onLowStep(cast.reaching(over, up.times(-lift - ground.skin())), start);
            }
            // A ramp may begin right at the edge of a step of the full height.
            if (character.isGround(ahead.normal())) {
                return onLowStep(ahead, start);
            }
            if (isLintel(ahead, lift)) {
                high = lift;
            } else {
                low = lift;
            }
            lift = (low + high) / 2;
            lifted = start.plus(up, lift);
        } while (high - low > Math.max(cast.slack() / 4, 2 * Math.ulp(high)));
        return null;
    }

    /**
     * Whether a contact calls for a lower lift: it is on the mover's upper half or, once the mover is lifted by more
     * than its own height, all along its side.
     */
    private boolean isLintel(ShapeCastHit contact, double lift) {
        Vec up = character.up();
        double top = Movers.support(cast.mover(), up);
        double bottom = -Movers.support(cast.mover(), up.negated());
        double aboveMiddle = contact.point().minus(contact.offset()).dot(up) - (top + bottom) / 2;
        return !character.facesUp(contact.normal())
                && aboveMiddle > (lift > top - bottom ? -ground.skin() : ground.skin());
    }

    private @Nullable Vec onLowStep(@Nullable ShapeCastHit landing, Vec start) {
        return landing != null && isLowStep(landing, start) ? landing.offset() : null;
    }

    /** The height is that of the point landed on, since a round mover can reach an edge higher than it was lifted. */
    private boolean isLowStep(ShapeCastHit landing, Vec start) {
        Vec up = character.up();
        double height = landing.point().minus(start).dot(up) + Movers.support(cast.mover(), up.negated());
        return (character.isGround(landing.normal()) && height <= character.stepHeight() + ground.skin())
                || ground.stepTread(landing) != null;
    }
}
