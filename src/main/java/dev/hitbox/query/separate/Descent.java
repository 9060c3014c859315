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
 * Local optimization by sequential convex programming with a rising penalty. Each round linearizes non-overlap, then
 * minimizes the moves plus a penalty on overlap. While that is soft, shapes can pass through each other to a better
 * side; it stiffens until nothing overlaps.
 */
record Descent(Constraints constraints) {
    /** The stiffness at which the soft rounds end. */
    static final double SOFT_LIMIT = 1000;

    /** The factor by which the penalty stiffens each round. */
    private static final double SOFT_STIFFENING = 1.2;

    private static final double STIFFENING = 2;
    private static final int SOFT_ITERATIONS = 20;
    private static final int ITERATIONS = 50;
    private static final int MAX_ROUNDS = 100;

    /** Rounded normals converge slowly, so they serve only until the overlaps are shallow. */
    private static final int ROUNDED_ROUNDS = 10;

    /** The gap aimed at beyond contact. It grows in a large island, whose last overlaps would otherwise linger. */
    private static final double MIN_MARGIN = 5e-4;

    private static final double MAX_MARGIN = 4e-3;
    private static final double MARGIN_GROWTH = 1.2;

    /** Once the penalty is stiff, so many rounds without a new low in the overlap mean a jam. */
    private static final int MAX_STALLED_ROUNDS = 6;

    /** Stiff means far above the pressure in a pile, which grows with the number of shapes. */
    private static final double STIFF_PER_SHAPE = 100;

    /** Larger islands keep the penalty's margins, as Hildreth's method would seldom converge on them. */
    private static final int MAX_POLISHED = 400;

    private static final int MAX_POLISH_ROUNDS = 24;

    /** Which way a contact pushes. */
    enum Normals {
        EXACT,
        /**
         * As if the two were ellipses. Flat faces give no sideways force, so a compressed stack of boxes would never
         * buckle, however far it had to push its ends. With these normals the most loaded contacts slide off.
         */
        ROUNDED
    }

    /**
     * A placement that no small change improves.
     *
     * @param overlap the sum of the squared depths of what still overlaps; 0 if the placement is valid
     */
    record Result(Placement placement, double overlap) {
        boolean isValid() {
            return overlap == 0;
        }

        /** A difference of rounding does not count, so the earlier of two equals is kept. */
        boolean beats(Result other) {
            return isBelow(other, 1 - 1e-9);
        }

        /** Whether it could, once its margins are closed. */
        boolean mayBeat(Result other) {
            return isBelow(other, 1 + 4 * MIN_MARGIN);
        }

        private boolean isBelow(Result other, double factor) {
            return (isValid() && other.isValid())
                    ? placement.cost() < other.placement.cost() * factor
                    : overlap < other.overlap;
        }
    }

    /** Runs only soft rounds, which leave the shapes near their final places, with those that push overlapping. */
    void relax(Placement placement, double toStiffness) {
        try (var linearizer = new Linearizer(constraints, placement)) {
            for (double stiffness = 1; stiffness < toStiffness; stiffness *= SOFT_STIFFENING) {
                if (constraints.isExhausted() || linearizer.linearize(Normals.ROUNDED, MIN_MARGIN) == 0) {
                    return;
                }
                linearizer.planes.minimizePenalty(placement, stiffness, SOFT_ITERATIONS);
            }
        }
    }

    Result from(Placement start, double fromStiffness, Normals firstNormals) {
        Placement placement = start.copy();
        try (var linearizer = new Linearizer(constraints, placement)) {
            double margin = MIN_MARGIN;
            double overlap = linearizer.linearize(firstNormals, margin);
            double low = overlap;
            double stiffness = fromStiffness;
            int stalled = 0;
            // Relief travels along a chain of contacts, whose length goes with the root of the number of shapes.
            double patience = MAX_STALLED_ROUNDS + Math.sqrt(placement.size()) / 4;
            for (int round = 0; round < MAX_ROUNDS && stalled < patience; round++) {
                linearizer.planes.minimizePenalty(placement, stiffness, iterations(round, placement.size()));
                overlap = linearizer.linearize(round < ROUNDED_ROUNDS ? firstNormals : Normals.EXACT, margin);
                if (overlap == 0 || constraints.isExhausted()) {
                    break;
                }
                boolean stalls = stiffness > STIFF_PER_SHAPE * placement.size() && overlap > 0.9 * low;
                stalled = stalls ? stalled + 1 : 0;
                low = stalls ? low : overlap;
                stiffness *= STIFFENING;
                if (placement.size() > MAX_POLISHED && stiffness > STIFF_PER_SHAPE * placement.size()) {
                    margin = Math.min(MAX_MARGIN, margin * MARGIN_GROWTH);
                }
            }
            return new Result(placement, isValid(placement) ? 0 : Math.max(overlap, Double.MIN_VALUE));
        }
    }

    /** Overlaps that outlast the rounded normals lie in long chains, and an iteration carries force by one link. */
    private static int iterations(int round, int shapes) {
        return Math.max(ITERATIONS, Math.min(round - ROUNDED_ROUNDS, 16) * (int) Math.sqrt(shapes) / 4);
    }

    /** Solves the linearized problem exactly, which closes the margins and fits shapes into room of just their size. */
    Result polish(Result rough) {
        Result best = rough;
        Placement placement = rough.placement.copy();
        try (var linearizer = new Linearizer(constraints, placement)) {
            for (int round = 0;
                    round < MAX_POLISH_ROUNDS && placement.size() <= MAX_POLISHED && !constraints.isExhausted();
                    round++) {
                linearizer.linearize(Normals.EXACT, MIN_MARGIN);
                if (!linearizer.planes.solveExactly(placement.coordinates())) {
                    break;
                }
                if (best.isValid() && placement.cost() > best.placement.cost() * (1 - 1e-12)) {
                    break;
                }
                best = isValid(placement) ? new Result(placement.copy(), 0) : best;
            }
        }
        return best;
    }

    private boolean isValid(Placement placement) {
        try (var neighbours = new Neighbours(constraints, placement)) {
            return neighbours.blocked().findAny().isEmpty();
        }
    }

    /**
     * Linearizes non-overlap about a placement: each near pair gives the half-plane of relative moves beyond its nearest
     * contact. For convex shapes that half-plane is all free. A concave pair can touch in two places at once, as in a
     * corner, so it also keeps its last few half-planes, as a cutting-plane method does.
     */
    private static final class Linearizer implements AutoCloseable {
        /** How far a shape looks for pairs that may soon touch, as a fraction of its size. */
        private static final double REACH = 0.1;

        private static final int MAX_OVERLAPS_PER_SHAPE = 48;

        /** A rounded normal that is further than this cosine from the true one would hardly part the shapes. */
        private static final double MIN_ALIGNMENT = 0.05;

        /** The least thickness that a margin is a fraction of, as a fraction of the size; a line has none of its own. */
        private static final double MIN_THICKNESS = 1e-3;

        private static final int MAX_CUTS = 3;
        private static final double PARALLEL = 0.98;

        private record Cut(Vec normal, double offset) {}

        private record PairKey(int a, int b, boolean obstacle) {}

        private final Constraints constraints;
        private final Placement placement;
        private final HalfPlanes planes;
        private Normals normals = Normals.EXACT;
        private double marginFraction;
        private Map<PairKey, List<Cut>> cuts = Map.of();
        private Map<PairKey, List<Cut>> earlierCuts = Map.of();
        private double violation;

        Linearizer(Constraints constraints, Placement placement) {
            this.constraints = constraints;
            this.placement = placement;
            planes = new HalfPlanes(constraints.budget(), constraints.gaps());
        }

        @Override
        public void close() {
            planes.close();
        }

        /**
         * Replaces the half-planes, and returns the sum of the squared depths of the overlaps.
         *
         * @param marginFraction of a pair's thickness or moves, whichever is less, so that shapes that abut at rest have no margin
         */
        double linearize(Normals normals, double marginFraction) {
            this.normals = normals;
            this.marginFraction = marginFraction;
            planes.clear();
            earlierCuts = cuts;
            cuts = new HashMap<>();
            violation = 0;
            try (var neighbours = new Neighbours(constraints, placement)) {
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
            SignedDistance gap = constraints.gaps().between(item, other, relative);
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
            return normal.dot(new Vec(x, y)) + constraints.query().clearance();
        }

        private Vec rounded(Vec normal, Bounds a, Bounds b) {
            Vec apart = b.center().minus(a.center());
            double width = a.width() + b.width() + 2 * constraints.query().clearance();
            double height = a.height() + b.height() + 2 * constraints.query().clearance();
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
            Edge wall = constraints.exit(placement.item(a), placement.move(a));
            if (wall != null) {
                Vec out = wall.outward().dot(placement.move(a)) > 0
                        ? wall.outward()
                        : wall.outward().negated();
                addWall(
                        a,
                        out,
                        out.dot(wall.from())
                                - placement.item(a).prepared().hull().support(out));
            }
            return wall != null;
        }

        private void addWalls(int a) {
            Bounds allowed = constraints.allowedMoves(placement.item(a));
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
                planes.add(
                        a, placement.fixed(), normal, -most, margin(a, placement.fixed(), placement.item(a), normal));
                count(depth);
            }
        }

        private double margin(int a, int b, Item item, Vec normal) {
            Bounds bounds = item.bounds();
            double thickness = Math.abs(normal.x()) * bounds.width() + Math.abs(normal.y()) * bounds.height();
            double size = Math.max(thickness + constraints.query().clearance(), MIN_THICKNESS * item.size());
            double moved = placement.move(a).length() + placement.move(b).length();
            return marginFraction * (size > 0 ? Math.min(size, moved) : moved);
        }

        private boolean count(double depth) {
            violation += depth > 0 ? depth * depth : 0;
            return depth > 0;
        }
    }
}
