package dev.hitbox.query.move;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.cast.ShapeCastHit;
import org.jspecify.annotations.Nullable;

/**
 * Ground detection for a character, by short casts.
 *
 * <p>A round or pointed mover that is part of the way up a step touches it with a steep normal. It must stand there, or
 * it would slide back between moves. So a steep contact counts as ground if it is on a step: a small disc, cast down on
 * either side of it, finds ground before it and ground beyond it that is no more than the step height above that.
 *
 * @param size the mover's width or height, whichever is less
 */
record GroundProbe(CharacterSettings character, MoverCast cast, Vec up, double size) {
    /** The skin and the reach of the first probe beside a contact, as fractions of the mover's size. */
    private static final double SKIN = 1e-10;

    private static final double FIRST_REACH = 1e-3;

    /** How deep in a one-way top a mover still stands on it, as a fraction of its height. */
    private static final double MAX_SUNK = 1e-3;

    /** The most heights at which a wall is probed for an opening. */
    private static final int MAX_STRIDES = 64;

    /** The mover rests on ground with this normal once it is at this offset. */
    record Ground(Vec offset, Vec normal) {}

    static GroundProbe of(CharacterSettings character, MoverCast cast) {
        Bounds bounds = cast.mover().bounds();
        return new GroundProbe(character, cast, character.up(), Math.min(bounds.width(), bounds.height()));
    }

    /** A gap this narrow is rounding, and the mover rests on what is under it. */
    double skin() {
        return SKIN * size + 16 * cast.slack();
    }

    /** Whether the mover rests on anything, however steep. */
    boolean isSupported(Vec offset) {
        return cast.reaching(offset, up.times(-skin())) != null;
    }

    /**
     * Where the mover stood, if a caller's rounding has left it slightly inside a one-way top or, by the rounding of a
     * 32-bit float, above any ground; else null. Only a solid shape pushes a mover out by itself.
     */
    @Nullable
    Vec beforeRounding(Vec offset) {
        double height = cast.support(up) + cast.support(up.negated());
        double sunk = MAX_SUNK * height + skin();
        double raised =
                Math.min(sunk, 2 * Math.ulp((float) cast.mover().bounds().magnitude()));
        if (!character.oneWayLayers().isEmpty()) {
            Vec lifted = cast.reached(offset, up.times(sunk));
            ShapeCastHit top = cast.reaching(lifted, offset.minus(lifted));
            if (top != null && !cast.isSolid(top.obstacle()) && isApart(top.offset(), offset)) {
                return top.offset();
            }
        }
        Ground below = within(offset, raised);
        return below != null && isApart(below.offset, offset) ? below.offset : null;
    }

    private boolean isApart(Vec a, Vec b) {
        return a.minus(b).length() > cast.slack() + cast.tolerance().absolute();
    }

    /** The ground that the mover would land on within a drop, or at 0 that it touches; null if that is no ground. */
    @Nullable
    Ground within(Vec offset, double drop) {
        double touching = skin() + cast.tolerance().absolute();
        ShapeCastHit hit = cast.reaching(offset, up.times(-drop - touching));
        if (hit == null) {
            return null;
        }
        Vec normal = groundNormal(hit);
        if (normal == null) {
            // At the foot of a steep slope it touches both, and the cast names only one.
            Vec downhill =
                    hit.normal().left().times(-Math.signum(hit.normal().left().dot(up)));
            ShapeCastHit foot = cast.reaching(hit.offset(), downhill.times(touching));
            normal = foot == null ? null : groundNormal(foot);
            if (normal == null && foot != null && wedges(hit.normal(), foot.normal())) {
                normal = up;
            }
        }
        return normal == null ? null : new Ground(hit.offset(), normal);
    }

    /** Whether a steep slope and what stops a slide down it face each other, and so bear the mover between them. */
    private boolean wedges(Vec slope, Vec stop) {
        return slope.dot(character.side()) * stop.dot(character.side()) < 0;
    }

    /** The normal of the ground that a contact lets the mover stand on, or null if it would slide. */
    @Nullable
    Vec groundNormal(ShapeCastHit contact) {
        if (character.isGround(contact.normal())) {
            return contact.normal();
        }
        if (!character.facesUp(contact.normal())) {
            return null;
        }
        ShapeCastHit tread = stepTread(contact);
        // A mover that follows the ground down passes over the edges of the drops in the same way.
        if (tread == null && character.snapDistance() > character.stepHeight()) {
            tread = tread(contact, character.snapDistance(), 0);
        }
        return tread == null ? null : tread.normal();
    }

    /** The top of the step that a contact is on, or null if it is on none that can be climbed. */
    @Nullable
    ShapeCastHit stepTread(ShapeCastHit contact) {
        return character.stepHeight() > 0
                ? tread(contact, character.stepHeight(), 2 * Math.max(size, character.stepHeight()))
                : null;
    }

    /** The top may begin up to {@code maxRun} beyond the contact, as that of a bevelled kerb or a pebble does. */
    private @Nullable ShapeCastHit tread(ShapeCastHit contact, double height, double maxRun) {
        Vec outward = character.side().times(Math.signum(contact.normal().dot(character.side())));
        Vec beside = contact.point().plus(contact.normal(), 2 * probeRadius());
        ShapeCastHit below = firstGround(beside, outward, 2 * Math.max(size, height), height + 4 * probeRadius());
        if (below == null) {
            return null;
        }
        double headroom = below.point().minus(contact.point()).dot(up) + height;
        if (headroom < -skin()) {
            return null;
        }
        Vec level = beside.plus(up, contact.point().minus(beside).dot(up) + probeRadius() + skin());
        double depth = height + 4 * probeRadius();
        ShapeCastHit top = firstGround(level.plus(up, headroom), outward.negated(), maxRun, depth);
        // The probe may have met a lintel. No opening that the mover fits lies between two of these strides.
        double stride = Math.max(size / 2, headroom / MAX_STRIDES);
        for (double rise = stride; top == null && rise < headroom; rise += stride) {
            top = firstGround(level.plus(up, rise), outward.negated(), maxRun, depth);
        }
        return top;
    }

    /** Casts the disc down from points at doubling distances along a level line, as far as the line is free. */
    private @Nullable ShapeCastHit firstGround(Vec from, Vec direction, double maxRun, double depth) {
        PreparedShape disc = PreparedShape.of(new Circle(from.x(), from.y(), probeRadius()));
        double run = 4 * probeRadius();
        do {
            ShapeCastHit ahead = cast.first(disc, Vec.ZERO, direction.times(run), Tolerance.ROUNDING);
            ShapeCastHit landing = ahead != null
                    ? ahead
                    : cast.first(disc, direction.times(run), up.times(-depth), Tolerance.ROUNDING);
            if (landing != null && character.isGround(landing.normal())) {
                return landing;
            }
            run = ahead == null ? 2 * run : Double.POSITIVE_INFINITY;
        } while (run <= maxRun);
        return null;
    }

    private double probeRadius() {
        return Math.max(FIRST_REACH * size / 4, skin());
    }
}
