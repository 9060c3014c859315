package dev.hitbox.query.separate;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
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
    private static final double REACH = 0.15;

    private static final int MAX_OVERLAPS_PER_SHAPE = 48;

    /** The margin, as a share of the pair's moves or size, whichever is less. Shapes that abut at rest have none. */
    private static final double MARGIN = 5e-4;

    /** A rounded normal that is further than this cosine from the true one would hardly part the shapes. */
    private static final double MIN_ALIGNMENT = 0.05;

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
    private final Normals normals;
    private final HalfPlanes planes;
    private Map<PairKey, List<Cut>> cuts = Map.of();
    private Map<PairKey, List<Cut>> earlierCuts = Map.of();
    private double violation;

    Linearizer(Problem problem, Placement placement, Normals normals, HalfPlanes planes) {
        this.normals = normals;
        this.problem = problem;
        this.placement = placement;
        this.planes = planes;
    }

    /** Replaces the half-planes, and returns the sum of the squared depths of the overlaps. */
    double linearize() {
        planes.clear();
        earlierCuts = cuts;
        cuts = new HashMap<>();
        violation = 0;
        try (var neighbours = new Neighbours(problem, placement)) {
            for (int i = 0; i < placement.size(); i++) {
                int a = i;
                neighbours.search(
                        a,
                        placement.move(a),
                        REACH * placement.item(a).size(),
                        MAX_OVERLAPS_PER_SHAPE,
                        (other, b) -> neighbours.owns(a, other, b) && addPair(a, other, b));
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
        double margin = margin(a, b, item.size() > 0 ? item.size() : other.size());
        boolean convex = Gaps.areConvex(item, other);
        Vec normal = normals == Normals.EXACT || !convex || b == placement.fixed()
                ? gap.normal()
                : rounded(gap.normal(), placement.bounds(a), other.bounds().translated(placement.move(b)));
        var cut = new Cut(normal, normal.dot(relative) - gap.distance());
        if (convex) {
            planes.add(a, b, cut.normal, cut.offset, margin);
        } else {
            var key = new PairKey(a, other.index(), b == placement.fixed());
            Vec free = relative.plus(gap.normal(), Math.max(0, -gap.distance()));
            withEarlierCuts(key, cut, free, margin).forEach(c -> planes.add(a, b, c.normal, c.offset, margin));
        }
        return count(-gap.distance());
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
            planes.add(a, placement.fixed(), normal, -most, margin(a, placement.fixed(), size));
            count(depth);
        }
    }

    private double margin(int a, int b, double size) {
        double moved = placement.move(a).length() + placement.move(b).length();
        return MARGIN * (size > 0 ? Math.min(size, moved) : moved);
    }

    private boolean count(double depth) {
        violation += depth > 0 ? depth * depth : 0;
        return depth > 0;
    }
}
