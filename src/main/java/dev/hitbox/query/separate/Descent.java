package dev.hitbox.query.separate;

import dev.hitbox.query.separate.Linearizer.Normals;

/**
 * Local optimization by sequential convex programming with a rising penalty. Each round linearizes non-overlap, then
 * minimizes the moves plus a penalty on overlap. While that is soft, shapes can pass through each other to a better
 * side; it stiffens until nothing overlaps.
 */
record Descent(Problem problem) {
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
        try (var planes = new HalfPlanes(problem.budget())) {
            var linearizer = new Linearizer(problem, placement, planes);
            for (double stiffness = 1; stiffness < toStiffness; stiffness *= SOFT_STIFFENING) {
                if (problem.isExhausted() || linearizer.linearize(Normals.ROUNDED, MIN_MARGIN) == 0) {
                    return;
                }
                PenaltySolver.minimize(planes, placement, stiffness, SOFT_ITERATIONS, problem.gaps());
            }
        }
    }

    Result from(Placement start, double fromStiffness, Normals firstNormals) {
        Placement placement = start.copy();
        try (var planes = new HalfPlanes(problem.budget())) {
            var linearizer = new Linearizer(problem, placement, planes);
            double margin = MIN_MARGIN;
            double overlap = linearizer.linearize(firstNormals, margin);
            double low = overlap;
            double stiffness = fromStiffness;
            int stalled = 0;
            // Relief travels along a chain of contacts, whose length goes with the root of the number of shapes.
            double patience = MAX_STALLED_ROUNDS + Math.sqrt(placement.size()) / 4;
            for (int round = 0; round < MAX_ROUNDS && stalled < patience; round++) {
                PenaltySolver.minimize(
                        planes, placement, stiffness, iterations(round, placement.size()), problem.gaps());
                overlap = linearizer.linearize(round < ROUNDED_ROUNDS ? firstNormals : Normals.EXACT, margin);
                if (overlap == 0 || problem.isExhausted()) {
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
        try (var planes = new HalfPlanes(problem.budget())) {
            var linearizer = new Linearizer(problem, placement, planes);
            for (int round = 0;
                    round < MAX_POLISH_ROUNDS && placement.size() <= MAX_POLISHED && !problem.isExhausted();
                    round++) {
                linearizer.linearize(Normals.EXACT, MIN_MARGIN);
                if (!Hildreth.solve(planes, placement.coordinates(), problem.gaps())) {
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
        try (var neighbours = new Neighbours(problem, placement)) {
            for (int i = 0; i < placement.size(); i++) {
                if (neighbours.blocks(i, placement.move(i))) {
                    return false;
                }
            }
        }
        return true;
    }
}
