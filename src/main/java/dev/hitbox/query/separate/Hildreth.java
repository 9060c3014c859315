package dev.hitbox.query.separate;

import java.util.Arrays;

/**
 * Hildreth's method: the least moves that satisfy some half-planes, by coordinate ascent on the dual. It is exact to
 * rounding, with no margin, but it is slow on long chains of contacts.
 */
final class Hildreth {
    private static final int MAX_SWEEPS = 20_000;

    /** It gives up if so many sweeps do not halve the largest step. */
    private static final int PATIENCE = 200;

    private Hildreth() {}

    /** Overwrites the moves, and returns whether they converged. */
    static boolean solve(HalfPlanes planes, double[] moves, Gaps effort) {
        Arrays.fill(moves, 0);
        double[] multipliers = new double[planes.size()];
        double earlier = Double.POSITIVE_INFINITY;
        for (int sweep = 0; sweep < MAX_SWEEPS; sweep++) {
            effort.spend(4 + 2L * planes.size());
            double largest = 0;
            double scale = 0;
            for (int k = 0; k < multipliers.length; k++) {
                double step = Math.max(-multipliers[k], planes.violation(k, moves) / planes.movableEnds(k, moves));
                if (step != 0) {
                    multipliers[k] += step;
                    planes.push(k, step, moves);
                    largest = Math.max(largest, Math.abs(step));
                }
                scale = Math.max(scale, multipliers[k]);
            }
            if (largest <= Math.ulp(scale) / 2) {
                return true;
            }
            if (sweep % PATIENCE == 0) {
                if (largest > earlier / 2) {
                    return largest < 1e-12 * scale;
                }
                earlier = largest;
            }
        }
        return false;
    }
}
