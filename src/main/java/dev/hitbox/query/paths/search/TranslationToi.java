package dev.hitbox.query.paths.search;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.convex.Convex;
import dev.hitbox.narrowphase.convex.LineClip;
import dev.hitbox.narrowphase.convex.MinkowskiDifference;

/** Exact times of impact and parting for two convex pieces that do not turn: a line clipped by their difference. */
final class TranslationToi {
    private TranslationToi() {}

    /** Adds the stretch in which {@code moving} overlaps {@code fixed}, if it ever does by more than the tolerance. */
    static void addOverlap(Convex moving, Vec delta, Convex fixed, double tolerance, Budget budget, Intervals into) {
        MinkowskiDifference difference = MinkowskiDifference.of(fixed, moving, budget);
        double start = 0;
        double end = 1;
        if (!delta.isZero()) {
            LineClip clip = difference.clip(Vec.ZERO, delta.unit());
            start = Math.max(0, clip.enter() / delta.length());
            end = Math.min(1, clip.exit() / delta.length());
        }
        // The distance is convex along the line, so the middle is at least half as deep as the deepest point.
        if (start < end && difference.distance(delta.times((start + end) / 2)) < -tolerance) {
            into.add(start, end);
        }
    }
}
