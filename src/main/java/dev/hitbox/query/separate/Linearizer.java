package dev.hitbox.query.separate;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.Edge;
import dev.hitbox.narrowphase.SignedDistance;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Linearizes non-overlap about a placement: each near pair gives the half-plane of relative moves beyond its nearest
 * contact. For convex shapes that half-plane is all free. A concave pair can touch in two places at once, as in a
 * corner, so it also keeps its last few half-planes, as a cutting-plane method does.
 */
final class Linearizer {
    /** How far a shape looks for pairs that may soon touch, as a share of its size. */
    private static final double REACH = 0.1;

    private static final int MAX_OVERLAPS_PER_SHAPE = 48;

    /** A rounded normal that is further than this cosine from the true one would hardly part the shapes. */
    private static final double MIN_ALIGNMENT = 0.05;

    /** The least thickness that a margin is a share of, as a share of the size; a line has none of its own. */
    private static final double MIN_THICKNESS = 1e-3;

    private static final int MAX_CUTS = 3;
    private static final double PARALLEL = 0.98;

    /** Which way a contact pushes. */
    enum Normals {
        EXACT,
        /**
         * As if the two were ellipses. Flat faces give no sideways force, so a compressed stack of boxes would never
         * buckle, however far it had to push its ends. With these normals the most loaded contacts slide off.
         */
        ROUNDED
    }

    private record Cut(Vec normal, double offset) {}

    private record PairKey(int a, int b, boolean obstacle) {}

    private final Problem problem;
    private final Placement placement;
    private final HalfPlanes planes;
    private Normals normals = Normals.EXACT;
    private double marginShare;
    private Map<PairKey, List<Cut>> cuts = Map.of();
    private Map<PairKey, List<Cut>> earlierCuts = Map.of();
    private double violation;

    Linearizer(Problem problem, Placement placement, HalfPlanes planes) {
        this.problem = problem;
        this.placement = placement;
        this.planes = planes;
    }

    /**
     * Replaces the half-planes, and returns the sum of the squared depths of the overlaps.
     *
     * @param marginShare of a pair's thickness or moves, whichever is less, so that shapes that abut at rest have no margin
     */
    double linearize(Normals normals, double marginShare) {
        this.normals = normals;
        this.marginShare = marginShare;
        planes.clear();
        earlierCuts = cuts;
        cuts = new HashMap<>();
        violation = 0;
        try (var neighbours = new Neighbours(problem, placement)) {
            for (int i = 0; i < placement.size(); i++) {
                int a = i;
                // An obstacle would push a shape that has gone through it on, and not back.
                boolean astray = addWayBack(a);
                neighbours.search(
                        a,
                        placement.move(a),
                        REACH * placement.item(a).size(),
                        MAX_OVERLAPS_PER_SHAPE,
                        (other, b) -> !(astray && b == placement.fixed())
                                && neighbours.owns(a, other, b)
                                && addPair(a, other, b));
                addWalls(a);
            }
        }
        return violation;
    }

    /** Returns whether the two overlap. */
    private boolean addPair(int a, Item other, int b) {
        Item item = placement.item(a);
        Vec relative = placement.move(b).minus(placement.move(a));
        SignedDistance gap = problem.gaps().between(item, other, relative);
        if (gap.distance() > REACH * other.size()) {
            return false;
        }
        double margin = margin(a, b, item.size() > 0 ? item : other, gap.normal());
        boolean convex = Gaps.areConvex(item, other);
        boolean wall = b == placement.fixed() && other.size() > item.size();
        Vec normal = normals == Normals.EXACT || !convex || wall
                ? gap.normal()
                : rounded(gap.normal(), placement.bounds(a), other.bounds().translated(placement.move(b)));
        var cut = new Cut(
                normal,
                normals == Normals.EXACT && Gaps.areBoxes(item, other)
                        ? offsetOfBoxes(item.core(), other.core(), normal) + item.radius() + other.radius()
                        : normal.dot(relative) - gap.distance());
        if (convex) {
            planes.add(a, b, cut.normal, cut.offset, margin);
        } else {
            var key = new PairKey(a, other.index(), b == placement.fixed());
            Vec free = relative.plus(gap.normal(), Math.max(0, -gap.distance()));
            withEarlierCuts(key, cut, free, margin).forEach(c -> planes.add(a, b, c.normal, c.offset, margin));
        }
        return count(-gap.distance());
    }

    /** From where the request put them, free of the moves' rounding, so that round numbers give round moves. */
    private double offsetOfBoxes(Bounds a, Bounds b, Vec normal) {
        double x = normal.x() > 0 ? a.maxX() - b.minX() : a.minX() - b.maxX();
        double y = normal.y() > 0 ? a.maxY() - b.minY() : a.minY() - b.maxY();
        return normal.dot(new Vec(x, y)) + problem.query().clearance();
    }

    private Vec rounded(Vec normal, Bounds a, Bounds b) {
        Vec apart = b.center().minus(a.center());
        double width = a.width() + b.width() + 2 * problem.query().clearance();
        double height = a.height() + b.height() + 2 * problem.query().clearance();
        Vec ellipse = new Vec(apart.x() * height * height, apart.y() * width * width).unit();
        return ellipse.dot(normal) > MIN_ALIGNMENT ? ellipse : normal;
    }

    /** An earlier cut is dropped once it would exclude a move known to be free, or the new one takes its place. */
    private List<Cut> withEarlierCuts(PairKey key, Cut latest, Vec free, double margin) {
        var kept = new ArrayList<>(List.of(latest));
        for (Cut cut : earlierCuts.getOrDefault(key, List.of())) {
            if (kept.size() < MAX_CUTS
                    && cut.normal.dot(latest.normal) < PARALLEL
                    && cut.normal.dot(free) >= cut.offset - margin) {
                kept.add(cut);
            }
        }
        cuts.put(key, kept);
        return kept;
    }

    /** Returns whether a shape has left its region. If so, it is drawn wholly back across the wall that it left by. */
    private boolean addWayBack(int a) {
        Edge wall = problem.exit(placement.item(a), placement.move(a));
        if (wall != null) {
            Vec out = wall.outward().dot(placement.move(a)) > 0
                    ? wall.outward()
                    : wall.outward().negated();
            addWall(
                    a,
                    out,
                    out.dot(wall.from()) - placement.item(a).prepared().hull().support(out));
        }
        return wall != null;
    }

    private void addWalls(int a) {
        Bounds allowed = problem.allowedMoves(placement.item(a));
        if (allowed != null) {
            addWall(a, new Vec(1, 0), allowed.maxX());
            addWall(a, new Vec(-1, 0), -allowed.minX());
            addWall(a, new Vec(0, 1), allowed.maxY());
            addWall(a, new Vec(0, -1), -allowed.minY());
        }
    }

    /** A wall limits the move along its normal. */
    private void addWall(int a, Vec normal, double most) {
        double size = placement.item(a).size();
        double depth = placement.move(a).dot(normal) - most;
        if (depth >= -size || most < 0) {
            planes.add(a, placement.fixed(), normal, -most, margin(a, placement.fixed(), placement.item(a), normal));
            count(depth);
        }
    }

    private double margin(int a, int b, Item item, Vec normal) {
        Bounds bounds = item.bounds();
        double thickness = Math.abs(normal.x()) * bounds.width() + Math.abs(normal.y()) * bounds.height();
        double size = Math.max(thickness + problem.query().clearance(), MIN_THICKNESS * item.size());
        double moved = placement.move(a).length() + placement.move(b).length();
        return marginShare * (size > 0 ? Math.min(size, moved) : moved);
    }

    private boolean count(double depth) {
        violation += depth > 0 ? depth * depth : 0;
        return depth > 0;
    }
}
