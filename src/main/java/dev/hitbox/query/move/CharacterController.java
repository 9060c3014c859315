package dev.hitbox.query.move;

import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.cast.ShapeCastHit;
import dev.hitbox.query.move.GroundProbe.Ground;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A kinematic character controller: collide and slide with slope limits, step climbing and snapping to the ground.
 *
 * <p>The move is treated as a velocity over a time from 0 to 1. Each contact deflects the velocity that was asked for,
 * never one that an earlier contact has left, so slopes take nothing from the sideways part.
 */
final class CharacterController {
    private static final int MAX_RETRIES = 6;

    /** A part of the move that is smaller than this fraction of it is the rounding of a slanted {@code up}. */
    private static final double NEGLIGIBLE = 1e-12;

    /** Corners are rounded and steps mounted in sideways advances of this fraction of the mover's size. */
    private static final double SUBSTEP = 1.0 / 16;

    /** The ground is checked for gaps at intervals of the mover's size, but at no more than this many in one slide. */
    private static final int MAX_SUPPORT_CHECKS = 256;

    private final CharacterSettings character;
    private final MoverCast cast;
    private final GroundProbe ground;
    private final MovePath path;
    private final Vec up;
    private final double sideways;
    private final double upward;
    private final Vec wanted;

    /** The normals that the mover has met since it last moved. Meeting one again shows that it is held. */
    private final List<Vec> contacts = new ArrayList<>();

    /** How often in a row it has met the last of those again. */
    private int retries;

    /** Whether it started on the ground and does not move up. */
    private boolean walking;

    CharacterController(GroundProbe ground, Vec delta, MovePath path) {
        character = ground.character();
        cast = ground.cast();
        this.path = path;
        this.ground = ground;
        up = character.up();
        sideways = significant(delta.dot(character.side()), delta);
        upward = significant(delta.dot(up), delta);
        wanted = delta;
    }

    private static double significant(double part, Vec delta) {
        return Math.abs(part) > NEGLIGIBLE * delta.length() ? part : 0;
    }

    /** Continues the path by the move. */
    void run() {
        Vec start = path.offset();
        walking = upward <= 0 && ground.within(start, 0) != null;
        slide();
        Ground landing = upward > 0 ? null : ground.within(path.offset(), walking ? character.snapDistance() : 0);
        if (landing != null) {
            path.advance(landing.offset(), 0);
        }
        // A mover that is idle or held stays exactly where it is.
        if (path.offset().minus(start).length() <= cast.slack()) {
            path.advance(start, 0);
        }
    }

    private void slide() {
        Vec velocity = wanted;
        boolean followsGround = false;
        for (int casts = 0; casts < MoverCast.MAX_PER_MOVE; casts++) {
            Vec leg = velocity.times(1 - path.fraction());
            if (leg.length() <= NEGLIGIBLE * wanted.length()) {
                return;
            }
            ShapeCastHit hit = cast.blocking(path.offset(), leg);
            double free = hit == null ? 1 : Math.min(1, hit.distance() / leg.length());
            if (followsGround && leavesGround(leg, free)) {
                velocity = wanted;
                followsGround = false;
                continue;
            }
            advance(hit == null ? path.offset().plus(leg) : hit.offset(), free);
            if (hit == null) {
                return;
            }
            boolean held = isHeldBy(hit);
            boolean standing = character.isGround(hit.normal()) || (upward <= 0 && ground.groundNormal(hit) != null);
            // A round foot in a doorway of just its height is held between the sill's corner and the lintel.
            if ((walking || standing) && (isRiser(hit) || (held && sideways != 0)) && climbsStep(hit)) {
                velocity = wanted;
                followsGround = false;
                continue;
            }
            if (held) {
                return;
            }
            if (retries == 0) {
                report(hit);
            }
            followsGround = standing && wanted.dot(hit.normal()) < 0;
            velocity = aimedOff(deflected(hit, standing), hit.normal());
        }
        path.truncate();
    }

    private void advance(Vec offset, double fraction) {
        if (offset.minus(path.offset()).length() > cast.slack()) {
            contacts.clear();
        }
        path.advance(offset, fraction);
    }

    /** Whether the mover has come back to a surface after trying another, without having moved. */
    private boolean isHeldBy(ShapeCastHit hit) {
        boolean again = !contacts.isEmpty() && MovePath.isSameNormal(contacts.get(contacts.size() - 1), hit.normal());
        retries = again ? retries + 1 : 0;
        if (again) {
            return retries > MAX_RETRIES;
        }
        boolean metBefore = contacts.stream().anyMatch(normal -> MovePath.isSameNormal(normal, hit.normal()));
        contacts.add(hit.normal());
        return metBefore;
    }

    /** Only a normal that rounding has tilted leads straight back into its own surface, so a retry aims just off it. */
    private Vec aimedOff(Vec velocity, Vec normal) {
        return retries == 0 ? velocity : velocity.plus(normal, Math.scalb(NEGLIGIBLE, 2 * retries) * velocity.length());
    }

    private boolean isRiser(ShapeCastHit hit) {
        return !character.isGround(hit.normal()) && sideways * hit.normal().dot(character.side()) < 0;
    }

    /** One surface is one hit, however many casts it takes to follow it. */
    private void report(ShapeCastHit hit) {
        List<MoveQuery.Hit> hits = path.hits();
        MoveQuery.Hit last = hits.isEmpty() ? null : hits.get(hits.size() - 1);
        boolean continues = last != null
                && last.index() == hit.obstacle()
                && character.facesUp(last.normal())
                && character.isGround(hit.normal());
        if (!continues && !(contacts.size() > 1 && path.hadNormal(2, hit.normal()))) {
            path.add(cast.describe(hit, path.fraction()));
        }
    }

    /** The velocity with which the mover goes on from a contact. */
    private Vec deflected(ShapeCastHit hit, boolean standing) {
        Vec normal = hit.normal();
        if (wanted.dot(normal) >= 0) {
            return wanted;
        }
        Vec tangent = normal.left();
        if (standing) {
            return isRiser(hit) ? Vec.ZERO : tangent.times(sideways / tangent.dot(character.side()));
        }
        if (!character.facesUp(normal) || !isRiser(hit)) {
            return tangent.times(wanted.dot(tangent));
        }
        // Pushing against a steep slope neither lifts the mover nor holds it up.
        Vec uphill = tangent.times(Math.signum(tangent.dot(up)));
        return uphill.times(
                upward < 0 ? upward * uphill.dot(up) : Math.min(upward / uphill.dot(up), wanted.dot(uphill)));
    }

    /**
     * If the ground ends or curves away within the free fraction of a leg along it, goes one substep past that place and
     * sinks back to where the move would have been without the ground, so that no crest becomes a ramp into the air.
     */
    private boolean leavesGround(Vec leg, double free) {
        double supported = supportedFraction(leg, free);
        if (supported >= free) {
            return false;
        }
        double past = Math.min(free - supported, SUBSTEP * ground.size() / leg.length());
        double drop = (leg.dot(up) - upward * (1 - path.fraction())) * past;
        Vec start = path.offset();
        advance(start.plus(leg, supported), supported);
        Vec beyond = start.plus(leg, supported + past);
        ShapeCastHit landing = cast.reaching(beyond, up.times(-drop - 2 * ground.skin()));
        advance(landing == null ? beyond.plus(up, -drop) : landing.offset(), Math.min(1, past / (1 - supported)));
        return true;
    }

    /** How much of a leg the mover stays supported for: strides along it, then bisection. */
    private double supportedFraction(Vec leg, double free) {
        double stride = Math.max(ground.size() / leg.length(), free / MAX_SUPPORT_CHECKS);
        double supported = 0;
        double next = Math.min(free, stride);
        while (ground.isSupported(path.offset().plus(leg, next))) {
            if (next == free) {
                return free;
            }
            supported = next;
            next = Math.min(free, next + stride);
        }
        while ((next - supported) * leg.length() > ground.skin() && next - supported > 2 * Math.ulp(next)) {
            double middle = (supported + next) / 2;
            if (ground.isSupported(path.offset().plus(leg, middle))) {
                supported = middle;
            } else {
                next = middle;
            }
        }
        return supported;
    }

    private boolean climbsStep(ShapeCastHit riser) {
        Vec start = path.offset();
        double remaining = Math.abs(sideways) * (1 - path.fraction());
        Vec forward = character.side().times(Math.copySign(Math.min(remaining, SUBSTEP * ground.size()), sideways));
        Vec onStep = character.stepHeight() == 0 ? null : stepUp(riser, start, forward);
        if (onStep != null) {
            advance(onStep, Math.min(1, Math.abs(onStep.minus(start).dot(character.side())) / remaining));
        }
        return onStep != null;
    }

    /**
     * Step climbing: casts the mover up by the step height, forward, and down again. Where a lintel is then in its way, it
     * looks for a lower lift that clears both that and the sill, by bisection.
     *
     * @return where the mover stands after going forward by up to so much, or null if no low step is in its way
     */
    private @Nullable Vec stepUp(ShapeCastHit riser, Vec start, Vec forward) {
        Vec lifted = cast.reached(start, up.times(character.stepHeight()));
        double lift = lifted.minus(start).dot(up);
        double low = 0;
        double high = lift;
        do {
            ShapeCastHit ahead = cast.blocking(lifted, forward);
            if (ahead == null || ahead.distance() > ground.skin()) {
                Vec over = ahead == null ? lifted.plus(forward) : ahead.offset();
                ShapeCastHit landing = cast.reaching(over, up.times(-lift - ground.skin()));
                // From the very top of a thin sill, a round mover goes past it and finds nothing to land on.
                return landing == null ? over.plus(up, -lift) : onLowStep(landing, start);
            }
            // A ramp may begin right at the edge of a step of the full height.
            if (character.isGround(ahead.normal())) {
                return onLowStep(ahead, start);
            }
            if (isLintel(ahead, riser)) {
                high = lift;
            } else {
                low = lift;
            }
            lift = (low + high) / 2;
            lifted = start.plus(up, lift);
        } while (high - low > Math.max(cast.slack() / 4, 2 * Math.ulp(high)));
        return null;
    }

    /** Whether a contact calls for a lower lift: it is on the mover's upper half, or on its side and above the tread. */
    private boolean isLintel(ShapeCastHit contact, ShapeCastHit riser) {
        double middle = (cast.support(up) - cast.support(up.negated())) / 2;
        double aboveMiddle = contact.point().minus(contact.offset()).dot(up) - middle;
        if (character.facesUp(contact.normal()) || aboveMiddle < -ground.skin()) {
            return false;
        }
        ShapeCastHit tread = aboveMiddle > ground.skin() ? null : ground.stepTread(riser);
        return aboveMiddle > ground.skin()
                || (tread != null && contact.point().minus(tread.point()).dot(up) > 0);
    }

    /** The height is that of the point landed on, since a round mover can reach an edge higher than it was lifted. */
    private @Nullable Vec onLowStep(ShapeCastHit landing, Vec start) {
        double height = landing.point().minus(start).dot(up) + cast.support(up.negated());
        boolean isLow = character.isGround(landing.normal()) && height <= character.stepHeight() + ground.skin();
        return isLow || ground.stepTread(landing) != null ? landing.offset() : null;
    }
}
