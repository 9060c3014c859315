package dev.hitbox.narrowphase.penetration;

import dev.hitbox.geometry.Effort;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.Relation;
import dev.hitbox.narrowphase.SignedDistance;
import dev.hitbox.narrowphase.convex.Convex;
import dev.hitbox.narrowphase.convex.MinkowskiDifference;
import dev.hitbox.narrowphase.outline.Outline;
import dev.hitbox.narrowphase.outline.OutlinePair;
import dev.hitbox.narrowphase.outline.OutlineRelate;
import dev.hitbox.narrowphase.penetration.ConvolutionCulling.InscribedPolygon;
import org.jspecify.annotations.Nullable;

/**
 * Penetration depth: the minimum translation vector (MTV) that frees one shape from others, convex or not.
 *
 * <p>{@link ExactMtvSearch} finds the true shortest. It can take time in the product of the vertex counts, so it is
 * given a fixed effort, after which {@link SampledMtvSearch} samples directions. Whichever finds it, a move is kept
 * only after a {@link OutlineRelate} has shown that it frees the shapes, and it leaves them touching.
 */
public final class PenetrationSolver {
    /** Work for each of the two searches: some tens of milliseconds. */
    private static final long MAX_EFFORT = 6_000_000;

    /**
     * Small shapes meet a detailed outline by the thousand, so those that cannot be culled get only this much a vertex.
     */
    private static final long EFFORT_PER_VERTEX = 30_000;

    private static final int MIN_DETAILED_VERTICES = 512;
    private static final double SMALL_SIZE_RATIO = 1.0 / 32;

    /** With hulls of up to this many vertices, comparing with their push costs less than the search did. */
    private static final int MAX_CHEAP_HULL_VERTICES = 256;

    private final OutlinePairs pairs;
    private final double tolerance;
    private final double slack;
    private final Effort effort;
    private final long maxEffort;
    private final Outline larger;

    /** The smaller shape, if its convolution with the larger can be culled. */
    private final @Nullable InscribedPolygon convex;

    private @Nullable Vec best;
    private @Nullable Vec nearestContact;
    private double bound = Double.POSITIVE_INFINITY;
    private long effortEnds;

    public PenetrationSolver(OutlinePairs pairs, double tolerance) {
        this.pairs = pairs;
        this.tolerance = tolerance;
        this.slack = pairs.slack();
        this.effort = pairs.first().effort();
        OutlinePair first = pairs.first();
        boolean bIsDetailed = first.b().size() > first.a().size();
        larger = bIsDetailed ? first.b() : first.a();
        Outline smaller = bIsDetailed ? first.a() : first.b();
        double sizes = larger.diagonal() / smaller.diagonal();
        boolean small = pairs.isSingle()
                && larger.size() >= MIN_DETAILED_VERTICES
                && (sizes < SMALL_SIZE_RATIO || sizes > 1 / SMALL_SIZE_RATIO);
        convex = small && larger.isJagged() ? InscribedPolygon.of(smaller, slack) : null;
        maxEffort = small && convex == null ? Math.min(MAX_EFFORT, EFFORT_PER_VERTEX * smaller.size()) : MAX_EFFORT;
    }

    /** For two shapes with these hulls: never longer than the push that parts the hulls. */
    public Vec shortestWithin(Convex hullA, Convex hullB) {
        boolean exact = searchExactly();
        if (exact && best != null && hullA.size() + hullB.size() > MAX_CHEAP_HULL_VERTICES) {
            return best;
        }
        SignedDistance hulls = MinkowskiDifference.of(hullA, hullB, effort).signedDistance(Vec.ZERO, slack, slack);
        double hullDepth = Math.max(0, -hulls.distance());
        var sampled = new SampledMtvSearch(this);
        if (hullDepth < bound - slack) {
            sampled.bisect(hulls.normal(), 0, hullDepth);
        }
        if (!exact) {
            renewEffort();
            sampled.run();
        }
        return best != null ? best : hulls.normal().times(hullDepth);
    }

    /** Null if no move of at most that length is found. */
    public @Nullable Vec shortestUpTo(double length) {
        bound = length;
        if (!searchExactly()) {
            renewEffort();
            new SampledMtvSearch(this).run();
        }
        return best;
    }

    /**
     * Among the pushes that are within the tolerance of the shortest, the one whose direction {@linkplain
     * SignedDistance#precedes comes first}. As for convex shapes, only a push straight off an edge competes. It uses what
     * is left of the effort.
     */
    public Vec breakTies(Vec shortest) {
        if (tolerance <= slack) {
            return shortest;
        }
        double longest = shortest.length() + tolerance;
        Vec[] first = {shortest};
        pairs.search()
                .anyNear(
                        Vec.ZERO,
                        longest,
                        pair -> pair.anyPair(longest + pair.radius(), (i, j) -> {
                            Convolution.forEach(
                                    pair, i, j, segment -> first[0] = preferred(first[0], pair, segment, longest));
                            return isExhausted();
                        }));
        return first[0];
    }

    private Vec preferred(Vec push, OutlinePair pair, Convolution.Segment segment, double longest) {
        Vec move = segment.touching(pair.radius()).nearestTo(Vec.ZERO);
        boolean straight = move.dot(segment.normal()) > 0 && Math.abs(move.cross(segment.normal())) <= pair.slack();
        boolean wins = straight && move.length() <= longest && SignedDistance.precedes(segment.normal(), push.unit());
        return wins && overlapAt(move) == null ? move : push;
    }

    private boolean searchExactly() {
        renewEffort();
        if (convex != null) {
            new ConvolutionCulling(this, larger, convex).run();
        } else {
            new ExactMtvSearch(this).run();
        }
        boolean exact = !isExhausted();
        if (!exact) {
            new SampledMtvSearch(this).project();
        }
        return exact;
    }

    void renewEffort() {
        effortEnds = effort.count() + maxEffort;
    }

    boolean isExhausted() {
        return effort.count() > effortEnds;
    }

    OutlinePairs pairs() {
        return pairs;
    }

    double slack() {
        return slack;
    }

    /** How deep an overlap may be and still count as touching. */
    double margin() {
        return Math.max(tolerance, slack);
    }

    /** The length that a move must not pass to be of interest. */
    double bound() {
        return bound + slack;
    }

    @Nullable
    Vec best() {
        return best;
    }

    /** The first contact that the search tried, free or not: the likeliest way out. */
    @Nullable
    Vec nearestContact() {
        return nearestContact;
    }

    void noteContact(Vec move) {
        nearestContact = nearestContact == null && !move.isZero() ? move : nearestContact;
    }

    /** The relation to a shape that still overlaps after this move, or null if the move frees them all. */
    @Nullable
    OutlineRelate overlapAt(Vec move) {
        var last = new OutlineRelate[1];
        boolean overlaps = pairs.search().anyNear(move, 0, pair -> {
            effort.add(Effort.TEST);
            // Stricter than the caller, who rounds again in applying the move, yet no stricter than rounding allows.
            last[0] = new OutlineRelate(pair.moved(move), Math.max(tolerance, pair.slack()) / 4);
            return last[0].relation() == Relation.OVERLAPPING;
        });
        return overlaps ? last[0] : null;
    }

    /** Takes a move that is known to be free, if it beats the best so far. */
    void offer(Vec move) {
        double gain = bound - move.length();
        if (gain > slack || (gain >= -slack && (best == null || SignedDistance.precedes(move.unit(), best.unit())))) {
            best = move;
            bound = move.length();
        }
    }
}
