package dev.hitbox.query.separate;

import dev.hitbox.query.separate.Descent.Normals;
import dev.hitbox.query.separate.Descent.Result;

/**
 * Global optimization of one island, the shapes that push each other. A jam is undone by iterated local search, and a
 * small island is then solved again from other starts.
 */
final class IslandSearch {
    /** Up to this many shapes, a start from scratch has a fair chance of a better optimum. */
    static final int SMALL = 24;

    /** A second descent takes as long as the first and gains about a tenth, so the largest islands go without. */
    private static final int MAX_REFINED = 2000;

    private static final int RESTARTS = 96;

    /** A repair fails if it leaves over this fraction of the overlap. After so many failures, more draw on the effort. */
    private static final double PROGRESS = 0.8;

    private static final int MAX_FAILED_REPAIRS = 6;
    private static final int MAX_REPAIRS = 300;

    /** Stiff enough that an island does not collapse into itself again. */
    private static final double STIFFNESS_PER_SHAPE = 50;

    private final Constraints constraints;
    private final Descent descent;
    private final Perturbation perturbation;
    private final long effortEnds;

    /** {@code effort} is what it may spend on further starts. */
    IslandSearch(Constraints constraints, long effort) {
        this.constraints = constraints;
        this.descent = new Descent(constraints);
        this.perturbation = new Perturbation(constraints);
        this.effortEnds = constraints.gaps().effort() + effort;
    }

    /** Solves a small island from the places in the request. */
    Result fromScratch(Placement home) {
        Result best = repair(descent.polish(descent.from(home, 1, Normals.EXACT)));
        for (int restart = 0; restart < RESTARTS && mayImprove(best); restart++) {
            Placement start = home.copy();
            perturbation.jitter(start, 0.1 + restart % 24 / 16.0);
            Result result =
                    descent.from(start, restart % 2 == 0 ? 1 : 8, restart % 4 < 2 ? Normals.EXACT : Normals.ROUNDED);
            Result polished = result.mayBeat(best) ? descent.polish(result) : result;
            best = polished.beats(best) ? polished : best;
        }
        return best;
    }

    /** Solves a large island from a soft placement: first to any valid one, then to the optimum near that. */
    Result fromSoft(Placement soft) {
        Result rounded = descent.from(soft, Descent.SOFT_LIMIT, Normals.ROUNDED);
        Result exact = soft.size() > MAX_REFINED
                ? rounded
                : descent.from(
                        rounded.placement().unanchored(),
                        Math.max(Descent.SOFT_LIMIT, 4.0 * soft.size()),
                        Normals.EXACT);
        return repair(descent.polish(exact.beats(rounded) ? exact : rounded));
    }

    /** Removes what overlap is left in a large island, and changes little else. */
    Result fromNearlySolved(Placement start) {
        return repair(tighten(start));
    }

    /** A lone shape or pair that met nothing else took the shortest way out, which is the optimum. */
    private boolean mayImprove(Result best) {
        boolean unhindered = constraints.query().bounds() == null
                && constraints.query().obstacles().isEmpty();
        return hasEffort() && !(unhindered && best.isValid() && best.placement().size() <= 2);
    }

    private Result repair(Result first) {
        Result best = first;
        int failures = 0;
        for (int k = 0; k < MAX_REPAIRS && !best.isValid() && mayRepair(failures); k++) {
            Placement other = best.placement().copy();
            perturbation.relocateJammed(other);
            Result result = tighten(other);
            failures += result.overlap() < PROGRESS * best.overlap() ? 0 : 1;
            best = result.beats(best) ? result : best;
        }
        return best;
    }

    private boolean mayRepair(int failures) {
        return (failures < MAX_FAILED_REPAIRS || hasEffort()) && !constraints.isExhausted();
    }

    private Result tighten(Placement start) {
        Normals normals = start.size() > SMALL ? Normals.ROUNDED : Normals.EXACT;
        return descent.polish(descent.from(start, STIFFNESS_PER_SHAPE * start.size(), normals));
    }

    private boolean hasEffort() {
        return constraints.gaps().effort() < effortEnds;
    }
}
