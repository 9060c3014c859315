package dev.hitbox.narrowphase.penetration;

import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.outline.OutlineRelate;

/** Shortens a push by trying a fan of directions, and then ever nearer neighbours of the best. */
record SampledMtvSearch(PenetrationSolver push) {
    private static final int DIRECTIONS = 32;

    /** Stops along each direction, at which a pocket may be found before the way out. */
    private static final int STOPS = 12;

    private static final double FINEST_DEGREES = 0.02;

    private static final int UNCROSSINGS = 8;

    /** Parts one pair of crossing edges after another, which frees a shallow overlap however many edges it has. */
    void followCrossings() {
        Vec move = Vec.ZERO;
        for (int i = 0; i < UNCROSSINGS; i++) {
            OutlineRelate blocker = push.blocker(move);
            if (blocker == null) {
                push.offer(move);
                return;
            }
            Vec step = blocker.uncrossing();
            if (step.isZero()) {
                return;
            }
            move = move.plus(step);
        }
    }

    /** The push's bound must be finite. */
    void run() {
        Vec likeliest = push.nearestContact();
        if (likeliest != null) {
            probe(likeliest.unit(), STOPS);
        }
        for (int i = 0; i < DIRECTIONS && !push.isExhausted(); i++) {
            // Stepping by a number prime to the count spreads the directions that a cut-short search gets to.
            probe(Vec.atDegrees(360.0 * (i * 13 % DIRECTIONS) / DIRECTIONS), STOPS);
        }
        for (double turn = 180.0 / DIRECTIONS; turn > FINEST_DEGREES && !push.isExhausted(); turn /= 2) {
            Vec best = push.best();
            if (best != null) {
                Vec by = Vec.atDegrees(turn);
                probe(best.unit().times(by.x()).plus(best.unit().left(), by.y()), 1);
                probe(best.unit().times(by.x()).plus(best.unit().right(), by.y()), 1);
            }
        }
    }

    private void probe(Vec direction, int stops) {
        double stride = push.bound() / stops;
        for (int stop = 1; stop <= stops; stop++) {
            if (push.blocker(direction.times(stop * stride)) == null) {
                closeIn(direction, (stop - 1) * stride, stop * stride);
                return;
            }
        }
    }

    /** Offers a move that just frees the shapes, between a distance that is blocked and one that is free. */
    void closeIn(Vec direction, double blocked, double free) {
        boolean bisect = false;
        OutlineRelate blocker = push.blocker(direction.times(blocked));
        while (blocker != null && free - blocked > Math.max(push.slack() / 4, 4 * Math.ulp(free))) {
            double jump = blocked + blocker.blockedFor(direction);
            boolean jumps = !bisect && jump > blocked && jump < free;
            double next = jumps ? jump : (blocked + free) / 2;
            OutlineRelate atNext = push.blocker(direction.times(next));
            if (atNext == null) {
                free = next;
                blocker = jumps ? null : blocker;
            } else {
                blocked = next;
                blocker = atNext;
            }
            bisect = jumps;
        }
        push.offer(direction.times(free));
    }
}
