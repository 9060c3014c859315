package dev.hitbox.simulation.world;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.SignedDistance;
import dev.hitbox.narrowphase.cast.ShapeCast;
import dev.hitbox.narrowphase.cast.ShapeCastHit;
import dev.hitbox.narrowphase.convex.Convex;
import dev.hitbox.narrowphase.convex.MinkowskiDifference;
import dev.hitbox.simulation.StaticGeometry;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Distance queries and shape casts of a body, with its anchor at a given place, against the static obstacles. */
public record ObstacleQueries(StaticGeometry geometry, Bodies bodies, Budget budget) {
    /** A cast ignores a penetration of less than this fraction of the body's size, as at a seam between tiles. */
    private static final double CAST_TOLERANCE = 1e-9;

    /** A body meets at most two surfaces at once; the third cast is for a slide that leads to another. */
    private static final int MAX_SLIDES = 3;

    /**
     * A convex part of an obstacle that is near a body.
     *
     * @param gap its normal faces the body
     */
    public record NearbyPart(int obstacle, Convex part, SignedDistance gap, double slack) {}

    /** Where a slide ends, and the hits that deflected it. */
    public record Slide(Vec end, List<ShapeCastHit> hits) {}

    public boolean isEmpty() {
        return geometry.isEmpty();
    }

    PreparedShape get(int index) {
        return geometry.get(index);
    }

    /** The obstacles, in order, whose bounds are within a margin of the body's. */
    public List<Integer> around(int body, Vec anchor, double margin) {
        return geometry.overlapping(
                bodies.tags(body), bodies.localBounds(body).translated(anchor).grown(margin), budget);
    }

    /** The parts of these obstacles whose gap to the body is under {@code limit}, which is 0 or more. */
    public List<NearbyPart> partsWithin(int body, Vec anchor, double limit, List<Integer> candidates) {
        var near = new ArrayList<NearbyPart>();
        Bounds region = bodies.localBounds(body).translated(anchor).grown(limit);
        for (int index : candidates) {
            Convex hull = bodies.hull(body);
            double slack = Tolerance.ROUNDING.between(region, get(index).bounds());
            get(index).forEachPiece(region, hull, budget, part -> {
                SignedDistance gap = MinkowskiDifference.of(part, hull, budget).signedDistance(anchor, slack, slack);
                if (gap.distance() < limit) {
                    near.add(new NearbyPart(index, part, gap, slack));
                }
            });
        }
        return near;
    }

    /** The first hit of the body on a straight path. Seams between obstacles are not hit. */
    public @Nullable ShapeCastHit cast(int body, Vec anchor, Vec delta) {
        if (isEmpty() || delta.isZero()) {
            return null;
        }
        var tolerance = new Tolerance(CAST_TOLERANCE * bodies.size[body], 2 * Tolerance.ROUNDING.relative());
        var cast = new ShapeCast(bodies.hull(body), anchor, delta, tolerance, budget);
        geometry.along(
                bodies.tags(body), cast.start(), cast.direction(), cast::limit, budget, i -> cast.add(i, get(i)));
        return cast.first();
    }

    /**
     * Collide and slide: moves on along each surface that is hit, until no more than {@code negligible} of it is left.
     */
    public Slide slide(int body, Vec anchor, Vec delta, double negligible) {
        var hits = new ArrayList<ShapeCastHit>();
        Vec at = anchor;
        Vec remaining = delta;
        do {
            ShapeCastHit hit = cast(body, at, remaining);
            if (hit == null) {
                return new Slide(at.plus(remaining), hits);
            }
            hits.add(hit);
            at = hit.offset();
            remaining = remaining.plus(remaining.unit(), -hit.distance());
            remaining = remaining.plus(hit.normal(), -remaining.dot(hit.normal()));
        } while (hits.size() < MAX_SLIDES && remaining.length() > negligible);
        return new Slide(at, hits);
    }
}
