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

/** The immovable shapes, as a body at some anchor position sees them. */
public final class Obstacles {
    /** A path that would sink in by less than this share of the body's size glides on, as over a seam. */
    private static final double GRAZE = 1e-9;

    /** A body meets at most two surfaces at once; the third turn is for a slide that leads to another. */
    private static final int MAX_TURNS = 3;

    /**
     * A convex part of an obstacle that is near a body.
     *
     * @param gap its normal faces the body
     */
    public record Nearby(int obstacle, Convex part, SignedDistance gap, double slack) {}

    /** Where a slide ends, and what turned it. */
    public record Slide(Vec end, List<ShapeCastHit> impacts) {}

    private final StaticGeometry geometry;
    private final Bodies bodies;
    private final Budget budget;

    Obstacles(StaticGeometry geometry, Bodies bodies, Budget budget) {
        this.geometry = geometry;
        this.bodies = bodies;
        this.budget = budget;
    }

    public boolean isEmpty() {
        return geometry.isEmpty();
    }

    PreparedShape get(int index) {
        return geometry.get(index);
    }

    /** The obstacles, in order, whose bounds are within a margin of the body's. */
    List<Integer> around(int body, Vec anchor, double margin) {
        return geometry.overlapping(
                bodies.layer(body), bodies.extent(body).translated(anchor).grown(margin), budget);
    }

    /** The parts, by obstacle, whose gap to the body is under {@code limit}, which is 0 or more. */
    public List<Nearby> partsWithin(int body, Vec anchor, double limit) {
        var near = new ArrayList<Nearby>();
        Bounds region = bodies.extent(body).translated(anchor).grown(limit);
        for (int index : geometry.overlapping(bodies.layer(body), region, budget)) {
            Convex hull = bodies.figure(body).hull();
            double slack = Tolerance.ROUNDING.between(region, get(index).bounds());
            get(index).forEachPiece(region, hull, budget, part -> {
                SignedDistance gap = MinkowskiDifference.of(part, hull, budget).signedDistance(anchor, slack, slack);
                if (gap.distance() < limit) {
                    near.add(new Nearby(index, part, gap, slack));
                }
            });
        }
        return near;
    }

    /** What first stops the body on a straight path. Seams do not. */
    public @Nullable ShapeCastHit sweep(int body, Vec anchor, Vec delta) {
        if (isEmpty() || delta.isZero()) {
            return null;
        }
        var tolerance = new Tolerance(GRAZE * bodies.size[body], 2 * Tolerance.ROUNDING.relative());
        var sweep = new ShapeCast(bodies.figure(body).hull(), anchor, delta, tolerance, budget);
        geometry.along(bodies.layer(body), sweep.start(), sweep.direction(), sweep.limit(), budget, index -> {
            sweep.add(index, get(index));
            return sweep.limit();
        });
        return sweep.first();
    }

    /** A move that goes on along each surface that it meets, until no more than {@code negligible} of it is left. */
    public Slide slide(int body, Vec anchor, Vec delta, double negligible) {
        var impacts = new ArrayList<ShapeCastHit>();
        Vec at = anchor;
        Vec rest = delta;
        do {
            ShapeCastHit impact = sweep(body, at, rest);
            if (impact == null) {
                return new Slide(at.plus(rest), impacts);
            }
            impacts.add(impact);
            at = impact.offset();
            rest = rest.plus(rest.unit(), -impact.distance());
            rest = rest.plus(impact.normal(), -rest.dot(impact.normal()));
        } while (impacts.size() < MAX_TURNS && rest.length() > negligible);
        return new Slide(at, impacts);
    }
}
