package dev.hitbox.narrowphase.penetration;

import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.outline.OutlineRelate;

/** Approximates the minimum translation vector by sampling directions, then refining round the best. */
record SampledMtvSearch(PenetrationSolver solver) {
    private static final int DIRECTIONS = 32;

    /** Samples along each direction, at which a pocket may be found before the way out. */
    private static final int SAMPLES = 12;

    private static final double FINEST_DEGREES = 0.02;

    private static final int MAX_PROJECTIONS = 8;

    /** Iterated projection: parts one pair of crossing edges after another, which frees a shallow overlap. */
    void project() {
        Vec move = Vec.ZERO;
        for (int i = 0; i < MAX_PROJECTIONS; i++) {
            OutlineRelate overlap = solver.overlapAt(move);
            if (overlap == null) {
                solver.offer(move);
                return;
            }
            Vec step = overlap.localMtv();
            if (step.isZero()) {
                return;
            }
            move = move.plus(step);
        }
    }

    /** The solver's bound must be finite. */
    void run() {
        Vec likeliest = solver.nearestContact();
        if (likeliest != null) {
            probe(likeliest.unit(), SAMPLES);
        }
        for (int i = 0; i < DIRECTIONS && !solver.isExhausted(); i++) {
            // Stepping by a number prime to the count spreads the directions that a cut-short search gets to.
            probe(Vec.atDegrees(360.0 * (i * 13 % DIRECTIONS) / DIRECTIONS), SAMPLES);
        }
        for (double turn = 180.0 / DIRECTIONS; turn > FINEST_DEGREES && !solver.isExhausted(); turn /= 2) {
            Vec best = solver.best();
            if (best != null) {
                Vec by = Vec.atDegrees(turn);
                probe(best.unit().times(by.x()).plus(best.unit().left(), by.y()), 1);
                probe(best.unit().times(by.x()).plus(best.unit().right(), by.y()), 1);
            }
        }
    }

    private void probe(Vec direction, int samples) {
        double stride = solver.bound() / samples;
        for (int sample = 1; sample <= samples; sample++) {
            if (solver.overlapAt(direction.times(sample * stride)) == null) {
                bisect(direction, (sample - 1) * stride, sample * stride);
                return;
            }
        }
    }

    /** Offers a move that just frees the shapes, between a distance that is blocked and one that is free. */
    void bisect(Vec direction, double blocked, double free) {
        boolean halve = false;
        OutlineRelate overlap = solver.overlapAt(direction.times(blocked));
        while (overlap != null && free - blocked > Math.max(solver.slack() / 4, 4 * Math.ulp(free))) {
            double jump = blocked + overlap.blockedFor(direction);
            boolean jumps = !halve && jump > blocked && jump < free;
            double next = jumps ? jump : (blocked + free) / 2;
            OutlineRelate atNext = solver.overlapAt(direction.times(next));
            if (atNext == null) {
                free = next;
                overlap = jumps ? null : overlap;
            } else {
                blocked = next;
                overlap = atNext;
            }
            halve = jumps;
        }
        solver.offer(direction.times(free));
    }
}
