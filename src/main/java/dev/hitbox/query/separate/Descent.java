package dev.hitbox.query.separate;

import dev.hitbox.query.separate.Linearizer.Normals;

/**
 * Local optimization by sequential convex programming with a rising penalty. Each round linearizes non-overlap, then
 * minimizes the moves plus a penalty on overlap. While that is soft, shapes can pass through each other to a better
 * side; it stiffens until nothing overlaps.
 */
record Descent(Problem problem) {
    /** The factor by which the penalty stiffens each round. */
    private static final double SOFT_STIFFENING = 1.2;

    private static final double STIFFENING = 2;
    private static final int SOFT_ITERATIONS = 20;
    private static final int ITERATIONS = 60;
    private static final int MAX_ROUNDS = 100;

    /** Once the penalty is stiff, so many rounds without a new low in the overlap mean a jam. */
    private static final int MAX_STALLED_ROUNDS = 6;

    /** Stiff means far above the pressure in a pile, which grows with the number of shapes. */
    private static final double STIFF_PER_SHAPE = 100;

    /** Larger islands keep the penalty's margins, as Hildreth's method would seldom converge on them. */
    private static final int MAX_POLISHED = 400;

    private static final int MAX_POLISH_ROUNDS = 8;

    /**
     * A placement that no small change improves.
     *
     * @param overlap the sum of the squared depths of what still overlaps; 0 if the placement is valid
     */
    record Result(Placement placement, double overlap) {
        boolean isValid() {
            return overlap == 0;
        }

        /** Differences that the margins could explain do not count, so the earlier of two equals is kept. */
        boolean beats(Result other) {
            return (isValid() && other.isValid())
                    ? placement.cost() < other.placement.cost() * (1 - 1e-4)
                    : overlap < other.overlap;
        }
    }

    /** Runs only soft rounds, which leave the shapes near their final places, with those that push overlapping. */
    void relax(Placement placement, double fromStiffness, double toStiffness) {
        try (var planes = new HalfPlanes(problem.budget())) {
            var linearizer = new Linearizer(problem, placement, Normals.ROUNDED, planes);
            for (double stiffness = fromStiffness; stiffness < toStiffness; stiffness *= SOFT_STIFFENING) {
                if (linearizer.linearize() == 0) {
                    return;
                }
                PenaltySolver.minimize(planes, placement.coordinates(), stiffness, SOFT_ITERATIONS, problem.gaps());
            }
        }
    }

    Result from(Placement start, double fromStiffness, Normals normals) {
        Placement placement = start.copy();
        try (var planes = new HalfPlanes(problem.budget())) {
            var linearizer = new Linearizer(problem, placement, normals, planes);
            double overlap = linearizer.linearize();
            double low = overlap;
            double stiffness = fromStiffness;
            int stalled = 0;
            for (int round = 0; round < MAX_ROUNDS && stalled < MAX_STALLED_ROUNDS; round++) {
                PenaltySolver.minimize(planes, placement.coordinates(), stiffness, ITERATIONS, problem.gaps());
                overlap = linearizer.linearize();
                if (overlap == 0) {
                    break;
                }
                boolean stalls = stiffness > STIFF_PER_SHAPE * placement.size() && overlap > 0.9 * low;
                stalled = stalls ? stalled + 1 : 0;
                low = stalls ? low : overlap;
                stiffness *= STIFFENING;
            }
            return new Result(placement, isValid(placement) ? 0 : Math.max(overlap, Double.MIN_VALUE));
        }
    }

    /** Solves the linearized problem exactly, which closes the margins and fits shapes into room of just their size. */
    Result polish(Result rough) {
        Result best = rough;
        Placement placement = rough.placement.copy();
        try (var planes = new HalfPlanes(problem.budget())) {
            var linearizer = new Linearizer(problem, placement, Normals.EXACT, planes);
            for (int round = 0; round < MAX_POLISH_ROUNDS && placement.size() <= MAX_POLISHED; round++) {
                linearizer.linearize();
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
