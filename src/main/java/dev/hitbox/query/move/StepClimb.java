package dev.hitbox.query.move;

import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.cast.ShapeCastHit;
import org.jspecify.annotations.Nullable;

/** Step climbing: casts the mover up by the step height, forward, and down again. */
record StepClimb(CharacterSettings character, MoverCast cast, GroundProbe ground) {
    /** Where the mover stands after going forward by up to so much, or null if no low step is in its way. */
    @Nullable
    Vec attempt(Vec start, Vec forward) {
        Vec rise = character.up().times(character.stepHeight());
        ShapeCastHit ceiling = rise.isZero() ? null : cast.blocking(start, rise);
        Vec lifted = ceiling == null ? start.plus(rise) : ceiling.offset();
        double lift = lifted.minus(start).dot(character.up());
        ShapeCastHit landing = lift > cast.slack() ? landing(lifted, forward, lift) : null;
        return landing != null && isLowStep(landing, start) ? landing.offset() : null;
    }

    private @Nullable ShapeCastHit landing(Vec lifted, Vec forward, double lift) {
        ShapeCastHit ahead = cast.blocking(lifted, forward);
        if (ahead != null && ahead.distance() <= ground.skin()) {
            // A ramp may begin right at the edge of a step of the full height.
            return character.isGround(ahead.normal()) ? ahead : null;
        }
        Vec drop = character.up().times(-lift - ground.skin());
        return cast.reaching(ahead == null ? lifted.plus(forward) : ahead.offset(), drop);
    }

    /** The height is that of the point landed on, since a round mover can reach an edge higher than it was lifted. */
    private boolean isLowStep(ShapeCastHit landing, Vec start) {
        Vec up = character.up();
        double height = landing.point().minus(start).dot(up) + Movers.support(cast.mover(), up.negated());
        return (character.isGround(landing.normal()) && height <= character.stepHeight() + ground.skin())
                || ground.stepTread(landing) != null;
    }
}
