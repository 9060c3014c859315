package dev.hitbox.narrowphase.cast;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.EdgeBvh;
import dev.hitbox.geometry.Effort;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.TraversalMetric;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.Edge;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.SignedDistance;
import dev.hitbox.narrowphase.compound.Components;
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
 * A shape cast: the time of impact of a shape on a straight path, against the obstacles that are added. Each
 * test is a ray against the Minkowski difference of two convex pieces.
 *
 * <p>An obstacle blocks only if the path, continued, would sink into it by more than the tolerance. So a mover glides
 * along what it touches and over the seams between tiles, and a run of short moves cannot creep into a wall.
 */
public final class ShapeCast {
    /** A direction that was made parallel to a surface may still head into it by this much. */
    private static final double PARALLEL = 1e-14;

    /** At this many times a mover's size, the default tolerance is a thousandth of that size. */
    private static final double MAX_PATH_TO_SIZE = 1e11;

    /** Null if the mover is just its {@link #hull}. */
    private final @Nullable PreparedShape concave;

    private final Convex hull;
    private final Vec offset;
    private final Vec direction;
    private final Bounds start;
    private final double pathMagnitude;
    private final Tolerance tolerance;
    private final Budget budget;

    /** The contacts at the earliest time of impact so far, to within rounding. */
    private final List<Candidate> earliest = new ArrayList<>();

    private double limit;

    /** The mover starts at {@code offset} from its own position, and travels by {@code delta}. */
    public ShapeCast(Convex mover, Vec offset, Vec delta, Tolerance tolerance, Budget budget) {
        this(null, mover, offset, delta, tolerance, budget);
    }

    /** For a mover of any form. Unless it is convex, it must not start in overlap with an obstacle. */
    public ShapeCast(PreparedShape mover, Vec offset, Vec delta, Tolerance tolerance, Budget budget) {
        this(mover.isNearlyConvex() ? null : mover, mover.hull(), offset, delta, tolerance, budget);
    }

    private ShapeCast(
            @Nullable PreparedShape concave, Convex hull, Vec offset, Vec delta, Tolerance tolerance, Budget budget) {
        this.concave = concave;
        this.hull = hull;
        this.offset = offset;
        this.direction = delta.unit();
        this.limit = delta.length();
        this.tolerance = tolerance;
        this.budget = budget;
        start = (concave != null ? concave.bounds() : hull.bounds()).translated(offset);
        pathMagnitude = magnitude(start, delta);
    }

    /**
     * The largest coordinate of a path, from which its tolerance is taken. A very distant end counts only in part, or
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
        if (concave == null && obstacle.prefersHull(hull.size())) {
            testSolids(index, obstacle.hull(), hull, magnitude);
            return;
        }
        forEachMoverPiece(obstacle.bounds(), magnitude, mover -> {
            Bounds moving = mover.bounds().translated(offset).grown(margin(magnitude));
            return CastPiece.search(
                    obstacle,
                    mover.convex().size(),
                    TraversalMetric.along(moving, direction),
                    limit,
                    budget,
                    piece -> test(index, piece, mover, magnitude));
        });
    }

    /** Adds an obstacle that is known to be convex. */
    public void add(int index, Convex obstacle) {
        double magnitude = Math.max(pathMagnitude, obstacle.vertices().bounds().magnitude() + obstacle.radius());
        CastPiece piece = CastPiece.of(obstacle);
        forEachMoverPiece(piece.bounds(), magnitude, mover -> test(index, piece, mover, magnitude));
    }

    /** Visits the mover's pieces that the obstacle may meet. Seen from the mover, it is the obstacle that travels. */
    private void forEachMoverPiece(Bounds obstacle, double magnitude, CastPiece.Visitor visitor) {
        if (concave == null) {
            visitor.visit(CastPiece.of(hull));
        } else {
            Bounds coming = obstacle.translated(offset.negated()).grown(margin(magnitude));
            CastPiece.search(concave, 0, TraversalMetric.along(coming, direction.negated()), limit, budget, visitor);
        }
    }

    /** How far to grow a search box, so that an edge that has sunk past another within the tolerance still finds it. */
    private double margin(double magnitude) {
        return Tolerance.ROUNDING.at(magnitude)
                + (concave == null && CastPiece.of(hull).hasArea() ? 0 : tolerance.at(magnitude));
    }

    /** How deep the path may sink unblocked: never less than rounding, with which a slide is computed. */
    private double allowedDepth(double magnitude) {
        return Math.max(tolerance.at(magnitude), Tolerance.ROUNDING.at(magnitude));
    }

    private double test(int index, CastPiece piece, CastPiece mover, double magnitude) {
        if (piece.hasArea() || mover.hasArea() || (piece.region() == null && mover.region() == null)) {
            testSolids(index, piece.convex(), mover.convex(), magnitude);
        } else if (mover.faces(direction) && piece.faces(direction.negated())) {
            testEdges(index, piece, mover, magnitude);
        }
        return limit;
    }

    private void testSolids(int index, Convex piece, Convex mover, double magnitude) {
        double slack = Tolerance.ROUNDING.at(magnitude);
        double within = allowedDepth(magnitude);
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
            Kind kind = difference.hasSideFacing(normals.first()) ? Kind.SIDE : Kind.ROUNDED_CORNER;
            keep(new Candidate(index, piece, mover, distance, touching(reached, gap, slack), normals, kind, slack));
        }
    }

    /** Casts one front edge against another. They have no thickness by which to tell entering from leaving. */
    private void testEdges(int index, CastPiece piece, CastPiece mover, double magnitude) {
        double slack = Tolerance.ROUNDING.at(magnitude);
        double within = allowedDepth(magnitude);
        MinkowskiDifference difference = MinkowskiDifference.of(piece.convex(), mover.convex(), budget);
        LineClip clip = difference.clip(offset, direction);
        boolean endToEnd = clip.depth() <= within;
        if (clip.enter() > clip.exit() && clip.depth() >= -within) {
            clip = clipBeside(difference, slack / 2 - clip.depth());
        }
        if (clip.enter() > limit
                || clip.enter() > clip.exit()
                || (clip.exit() < 0 && difference.distance(offset) > within)) {
            return;
        }
        if (endToEnd && slipsPast(piece, mover, within)) {
            return;
        }
        double distance = Math.max(0, clip.enter());
        Vec reached = offset.plus(direction, distance);
        SignedDistance gap = difference.frontSeparation(reached, direction);
        if (distance == 0 && gap.distance() < -within) {
            // The edge lies behind the front, and is being left.
            return;
        }
        NormalCone normals = difference.frontNormalsAt(reached, direction, gap, within);
        Kind kind = endToEnd ? Kind.EDGE_ENDS : Kind.SIDE;
        Vec touching = touching(reached, gap, slack);
        keep(new Candidate(index, piece.convex(), mover.convex(), distance, touching, normals, kind, slack));
    }

    /** For ends that miss each other within the tolerance: the parallel path, so far to either side, on which they meet. */
    private LineClip clipBeside(MinkowskiDifference difference, double distance) {
        Vec aside = direction.left().times(distance);
        LineClip clip = difference.clip(offset.plus(aside), direction);
        return clip.enter() <= clip.exit() ? clip : difference.clip(offset.minus(aside), direction);
    }

    private boolean slipsPast(CastPiece piece, CastPiece mover, double within) {
        return overlap(piece, mover, direction.left(), within) <= within
                || overlap(piece, mover, direction.right(), within) <= within;
    }

    /** How far the mover would have to step to one side for its front to pass that of the obstacle. */
    private double overlap(CastPiece piece, CastPiece mover, Vec side, double within) {
        return piece.reach(side, direction.negated(), 2 * within, budget)
                + mover.reach(side.negated(), direction, 2 * within, budget)
                - offset.dot(side);
    }

    private void keep(Candidate candidate) {
        if (candidate.distance + candidate.slack < limit) {
            limit = candidate.distance + candidate.slack;
            budget.spend(earliest.size());
            earliest.removeIf(other -> other.distance > limit);
        }
        earliest.add(candidate);
    }

    /** The offset less the rounding of the travel, which leaves the mover exactly against a wall along an axis. */
    private static Vec touching(Vec reached, SignedDistance gap, double slack) {
        return Math.abs(gap.distance()) <= slack ? reached.plus(gap.normal(), -gap.distance()) : reached;
    }

    /**
     * What stops the mover, if anything. Of obstacles met together it names the first added by number, and takes a
     * normal that they share: the corner of a tile, flush with its neighbour, acts as the flat floor that they make.
     */
    public @Nullable ShapeCastHit first() {
        if (earliest.isEmpty()) {
            return null;
        }
        earliest.sort(Comparator.comparing(Candidate::kind).thenComparingInt(Candidate::obstacle));
        Candidate first = earliest.get(0);
        NormalCone shared = first.normals;
        for (Candidate other : earliest) {
            shared = other.kind == Kind.EDGE_ENDS ? shared : shared.narrowedBy(other.normals);
        }
        Vec normal = shared.leastBlocking(direction);
        var touch = first.piece.closestPoints(first.mover, first.offset, new SignedDistance(0, normal), first.slack);
        return new ShapeCastHit(first.obstacle, first.distance, first.offset, touch.pointA(), normal);
    }

    /**
     * A convex piece of a mover or an obstacle: a whole hull, or edge {@code edge} of an outline.
     *
     * @param region the filled outline that the edge belongs to; null for a hull or an edge of a line, which have no back
     */
    private record CastPiece(Convex convex, @Nullable Outline region, int edge) {
        /** Returns the limit for the rest of a search. */
        @FunctionalInterface
        interface Visitor {
            double visit(CastPiece piece);
        }

        static CastPiece of(Convex hull) {
            return new CastPiece(hull, null, 0);
        }

        /** Visits the pieces of a shape that are within the limit, and returns the last limit. */
        static double search(
                PreparedShape shape,
                int otherVertices,
                TraversalMetric metric,
                double limit,
                Budget budget,
                Visitor visitor) {
            if (shape.isCompound()) {
                Components components = shape.components(budget);
                return components.search(
                        metric,
                        limit,
                        new Effort(budget),
                        (i, rest) -> search(components.get(i), otherVertices, metric, rest, budget, visitor));
            }
            if (shape.prefersHull(otherVertices)) {
                return visitor.visit(of(shape.hull()));
            }
            Outline outline = shape.outline();
            Outline region = outline.isFilled() ? outline : null;
            EdgeBvh.Visitor ofEdge = (i, rest) -> visitor.visit(new CastPiece(outline.piece(i), region, i));
            return outline.tree().search(metric, limit, new Effort(budget), ofEdge);
        }

        boolean hasArea() {
            return convex.size() > 2 || convex.radius() > 0;
        }

        Bounds bounds() {
            return convex.bounds();
        }

        /** Back-face culling: only an edge that faces the way in which its shape travels can meet anything first. */
        boolean faces(Vec travel) {
            return region == null || faces(region, edge, travel);
        }

        private static boolean faces(Outline outline, int edge, Vec travel) {
            return outline.edge(edge).outward().dot(travel) > PARALLEL;
        }

        /**
         * How far the piece reaches along {@code side}, a unit vector across the travel. An edge is taken together with
         * the front edges that follow it, up to {@code extra} farther, so that nothing slips through the vertex between
         * them. Nothing passes a reflex vertex at their end either, as the region lies behind it.
         */
        double reach(Vec side, Vec travel, double extra, Budget budget) {
            double own = convex.support(side);
            double reach = own;
            if (region != null) {
                boolean forward = region.edge(edge).vector().dot(side) > 0;
                for (int i = edge; reach - own <= extra; budget.spend(16)) {
                    Vec last = region.edge(i).vector();
                    i = forward ? region.next(i) : region.previous(i);
                    if (i == edge || !faces(region, i, travel)) {
                        boolean reflex = last.cross(region.edge(i).vector()) * (forward ? 1 : -1) < 0;
                        return reflex && !isPinch(region, forward ? i : region.next(i), budget)
                                ? Double.POSITIVE_INFINITY
                                : reach;
                    }
                    reach = region.vertex(forward ? region.next(i) : i).dot(side);
                }
            }
            return reach;
        }

        /** Whether another ring, or another stretch of this one, passes through a vertex. */
        private static boolean isPinch(Outline region, int vertex, Budget budget) {
            Vec at = region.vertex(vertex);
            double slack = Tolerance.ROUNDING.at(region.tree().bounds().magnitude());
            List<Edge> own = List.of(region.edge(vertex), region.edge(region.previous(vertex)));
            return region.anyNear(
                    Bounds.at(at).grown(slack),
                    new Effort(budget),
                    edge -> edge.distanceTo(at) <= slack && !own.contains(edge));
        }
    }

    /** How well a contact tells the normal, best first. */
    private enum Kind {
        SIDE,
        /**
         * A ball just past a seam is within rounding of the last tile's corner too, whose normal is slightly
         * tilted.
         */
        ROUNDED_CORNER,
        /** Two edges that meet only end to end, where the neighbours of one do the blocking. */
        EDGE_ENDS
    }

    /** A piece of an obstacle that stops a piece of the mover, with every normal that it has there. */
    private record Candidate(
            int obstacle,
            Convex piece,
            Convex mover,
            double distance,
            Vec offset,
            NormalCone normals,
            Kind kind,
            double slack) {}
}
