package dev.hitbox.query.separate;

import dev.hitbox.query.separate.Descent.Result;
import dev.hitbox.query.separate.Linearizer.Normals;

/**
 * Global optimization of one island, the shapes that push each other. A jam is undone by iterated local search, and a
 * small island is then solved again from other starts.
 */
final class IslandSearch {
    /** Up to this many shapes, a start from scratch has a fair chance of a better optimum. */
    static final int SMALL = 24;

    private static final int RESTARTS = 24;
    private static final int MIN_REPAIRS = 6;
    private static final int MAX_REPAIRS = 300;

    /** Stiff enough that an island does not collapse into itself again. */
    private static final double STIFFNESS_PER_SHAPE = 50;

    private final Problem problem;
    private final Descent descent;
    private final Perturbation perturbation;
    private final long effortEnds;

    /** {@code effort} is what it may spend on further starts. */
    IslandSearch(Problem problem, long effort) {
        this.problem = problem;
        this.descent = new Descent(problem);
        this.perturbation = new Perturbation(problem);
        this.effortEnds = problem.gaps().effort() + effort;
    }

    /** Solves a small island from the places in the request. */
    Result fromScratch(Placement home) {
        Result best = repair(descent.polish(descent.from(home, 1, Normals.EXACT)));
        for (int restart = 0; restart < RESTARTS && mayImprove(best); restart++) {
            Placement start = home.copy();
            perturbation.jitter(start, 0.1 + (double) restart / RESTARTS);
            Result result =
                    descent.from(start, restart % 2 == 0 ? 1 : 8, restart % 4 < 2 ? Normals.EXACT : Normals.ROUNDED);
            best = result.beats(best) ? descent.polish(result) : best;
        }
        return best;
    }

    /** Solves a large island from a soft placement: first to any valid one, then to the optimum near that. */
    Result fromSoft(Placement soft, double stiffness) {
        Result rounded = descent.from(soft, stiffness, Normals.ROUNDED);
        Result exact = descent.from(rounded.placement(), stiffness, Normals.EXACT);
        return repair(descent.polish(exact.beats(rounded) ? exact : rounded));
    }

    /** Removes what overlap is left in a large island, and changes little else. */
    Result fromNearlySolved(Placement start) {
        return repair(tighten(start));
    }

    /** A lone shape or pair that met nothing else took the shortest way out, which is the optimum. */
    private boolean mayImprove(Result best) {
        boolean unhindered =
                problem.query().bounds() == null && problem.obstacles().isEmpty();
        return hasEffort() && !(unhindered && best.isValid() && best.placement().size() <= 2);
    }

    private Result repair(Result first) {
        Result best = first;
        int size = first.placement().size();
        for (int k = 0; !best.isValid() && k < MAX_REPAIRS && (k < MIN_REPAIRS || hasEffort()); k++) {
            Placement other = best.placement().copy();
            perturbation.relocateJammed(other, 1 + size / SMALL);
            Result result = tighten(other);
            best = result.beats(best) ? result : best;
        }
        return best;
    }

    private Result tighten(Placement start) {
        Normals normals = start.size() > SMALL ? Normals.ROUNDED : Normals.EXACT;
        return descent.polish(descent.from(start, STIFFNESS_PER_SHAPE * start.size(), normals));
    }

    private boolean hasEffort() {
        return problem.gaps().effort() < effortEnds;
    }
}
