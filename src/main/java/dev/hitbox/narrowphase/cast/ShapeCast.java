package dev.hitbox.narrowphase.cast;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.TraversalMetric;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.Effort;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.SignedDistance;
import dev.hitbox.narrowphase.convex.Convex;
import dev.hitbox.narrowphase.convex.LineClip;
import dev.hitbox.narrowphase.convex.MinkowskiDifference;
import dev.hitbox.narrowphase.convex.NormalCone;
import dev.hitbox.narrowphase.outline.Outline;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A shape cast: the time of impact of a convex shape on a straight path, against the obstacles that are added. Each
 * test is a ray against a Minkowski difference.
 *
 * <p>An obstacle blocks only if the path, continued, would sink into it by more than the tolerance. So a mover glides
 * along what it touches and over the seams between tiles, and a run of short moves cannot creep into a wall.
 */
public final class ShapeCast {
    /** A direction that was made parallel to a surface may still head into it by this much. */
    private static final double PARALLEL = 1e-14;

    /** At this many times a mover's size, the default tolerance is a thousandth of that size. */
    private static final double MAX_PATH_TO_SIZE = 1e11;

    private final Convex mover;
    private final Vec offset;
    private final Vec direction;
    private final Bounds start;
    private final double pathMagnitude;
    private final Tolerance tolerance;
    private final Budget budget;
    private final List<Candidate> earliest = new ArrayList<>();
    private double limit;

    /** A convex piece of an obstacle that stops the mover, with every normal that it has there. */
    private record Candidate(
            int obstacle,
            Convex piece,
            double distance,
            Vec offset,
            NormalCone normals,
            boolean rounded,
            double slack) {}

    /** The mover starts at {@code offset} from its own position, and travels by {@code delta}. */
    public ShapeCast(Convex mover, Vec offset, Vec delta, Tolerance tolerance, Budget budget) {
        this.mover = mover;
        this.offset = offset;
        this.direction = delta.unit();
        this.limit = delta.length();
        this.tolerance = tolerance;
        this.budget = budget;
        start = mover.vertices().bounds().grown(mover.radius()).translated(offset);
        pathMagnitude = magnitude(start, delta);
    }

    /**
     * The largest coordinate of a path, from which its tolerance is taken. A very distant end counts only in piece, or
     * a move of "as far as possible" would forgive the whole mover and pass through walls.
     */
    public static double magnitude(Bounds start, Vec delta) {
        double end = Math.min(start.translated(delta).magnitude(), MAX_PATH_TO_SIZE * start.diagonal());
        return Math.max(start.magnitude(), end);
    }

    /** The mover's bounds at the start, grown so that a search with them misses nothing that it touches. */
    public Bounds start() {
        return start.grown(Tolerance.ROUNDING.at(pathMagnitude));
    }

    /** How far along the path an obstacle can still matter. */
    public double limit() {
        return limit;
    }

    public Vec direction() {
        return direction;
    }

    public void add(int index, PreparedShape obstacle) {
        double magnitude = Math.max(pathMagnitude, obstacle.bounds().magnitude());
        if (obstacle.prefersHull(mover.size())) {
            add(index, obstacle.hull(), magnitude);
            return;
        }
        Outline outline = obstacle.outline();
        Bounds moving = start.grown(Tolerance.ROUNDING.at(magnitude));
        outline.tree().search(TraversalMetric.along(moving, direction), limit, new Effort(budget), (i, unused) -> {
            add(index, outline.piece(i), magnitude);
            return limit;
        });
    }

    /** Adds an obstacle that is known to be convex. */
    public void add(int index, Convex obstacle) {
        double magnitude = Math.max(pathMagnitude, obstacle.vertices().bounds().magnitude() + obstacle.radius());
        add(index, obstacle, magnitude);
    }

    private void add(int index, Convex piece, double magnitude) {
        double slack = Tolerance.ROUNDING.at(magnitude);
        // A slide is computed with rounding, so it could never be judged literally.
        double within = Math.max(tolerance.at(magnitude), slack);
        MinkowskiDifference difference = MinkowskiDifference.of(piece, mover, budget);
        LineClip clip = difference.clip(offset, direction);
        if (clip.depth() <= within || clip.exit() < 0 || clip.enter() > limit) {
            return;
        }
        double distance = Math.max(0, clip.enter());
        Vec reached = offset.plus(direction, distance);
        SignedDistance gap = difference.signedDistance(reached, 0, slack);
        NormalCone normals = difference.normalsAt(reached, gap, within);
        if (normals.leastBlocking(direction).dot(direction) < -PARALLEL) {
            // Taking out the rounding of the travel leaves the mover exactly against a wall along an axis.
            Vec touching = Math.abs(gap.distance()) <= slack ? reached.plus(gap.normal(), -gap.distance()) : reached;
            boolean rounded = !difference.hasSideFacing(normals.first());
            keep(new Candidate(index, piece, distance, touching, normals, rounded, slack));
        }
    }

    private void keep(Candidate candidate) {
        if (candidate.distance + candidate.slack < limit) {
            limit = candidate.distance + candidate.slack;
            budget.spend(earliest.size());
            earliest.removeIf(other -> other.distance > limit);
        }
        earliest.add(candidate);
    }

    /**
     * What stops the mover, if anything. Of obstacles met together it names the first added by number, and takes a
     * normal that they share: the corner of a tile, flush with its neighbour, acts as the flat floor that they make.
     */
    public @Nullable ShapeCastHit first() {
        if (earliest.isEmpty()) {
            return null;
        }
        // A ball just past a seam is within rounding of the last tile's corner too, whose normal is slightly tilted.
        earliest.sort(Comparator.comparing(Candidate::rounded).thenComparingInt(Candidate::obstacle));
        Candidate candidate = earliest.get(0);
        NormalCone shared = candidate.normals;
        for (Candidate other : earliest) {
            shared = shared.narrowedBy(other.normals);
        }
        Vec normal = shared.leastBlocking(direction);
        Vec point = candidate
                .piece
                .closestPoints(mover, candidate.offset, new SignedDistance(0, normal), candidate.slack)
                .pointA();
        return new ShapeCastHit(candidate.obstacle, candidate.distance, candidate.offset, point, normal);
    }
}
