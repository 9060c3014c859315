package dev.hitbox.query.paths;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Reservation;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.SignedDistance;
import dev.hitbox.narrowphase.convex.Convex;
import dev.hitbox.narrowphase.convex.MinkowskiDifference;
import dev.hitbox.query.paths.Encounter.Accuracy;
import java.util.ArrayList;
import java.util.List;

/**
 * Times of impact and parting for two convex pieces of which one or both turn, by interval subdivision with
 * conservative bounds on their signed distance.
 *
 * <p>A stretch whose ends are on the same side of contact is settled once a bound shows that the distance cannot stray
 * to the other side by more than the precision, and is halved otherwise. One whose ends differ is cut at a root. The
 * bounds go by how far points stray from straight lines, not by their speed as in conservative advancement, so sliding
 * along a wall or turning in formation takes a few long steps.
 */
final class RotationToi {
    private static final int MAX_ROOT_ITERATIONS = 100;
    private static final int BYTES_PER_INTERVAL = 48;

    private final Convex moving;
    private final Convex fixed;
    private final RelativeMotion motion;
    private final double margin;
    private final Accuracy accuracy;
    private final Budget budget;
    private final double acceleration;
    private final double turnOfCore;
    private final List<Interval> overlaps = new ArrayList<>(0);

    /** A stretch of a motion's parameter. */
    record Interval(double start, double end) {
        /** Adds it to some that it follows, or lengthens the last of them if it continues that. */
        void appendTo(List<Interval> earlier) {
            int last = earlier.size() - 1;
            boolean continues = last >= 0 && earlier.get(last).end == start;
            earlier.add(continues ? new Interval(earlier.remove(last).start, end) : this);
        }
    }

    /**
     * The pieces at one value of the parameter.
     *
     * @param gap their signed distance plus the tolerance, so that it is negative just where they overlap
     * @param normal the axis that separates them best, from the fixed piece to the moving one
     */
    private record Sample(double s, Convex placed, double gap, Vec normal, boolean overlaps) {
        /** A root belongs to the stretches on both its sides. */
        Sample onSideOf(Sample other) {
            return new Sample(s, placed, gap, normal, other.overlaps);
        }
    }

    /** The bounds are tightest when {@code moving} is the smaller piece. It counts as grown by the margin. */
    RotationToi(Convex moving, Convex fixed, RelativeMotion motion, double margin, Accuracy accuracy, Budget budget) {
        this.moving = moving;
        this.fixed = fixed;
        this.motion = motion;
        this.margin = margin;
        this.accuracy = accuracy;
        this.budget = budget;
        acceleration = motion.maxAcceleration(moving);
        turnOfCore = motion.relativeTurn() * moving.vertices().bounds().diagonal();
    }

    /** The stretches in which the pieces overlap, in rising order. */
    List<Interval> overlaps() {
        try (var memory = budget.hold(0)) {
            search(sample(0), sample(1), memory);
            return overlaps;
        }
    }

    private void search(Sample from, Sample to, Reservation memory) {
        double middle = (from.s + to.s) / 2;
        if (from.overlaps != to.overlaps) {
            Sample root = root(from, to);
            search(from, root.onSideOf(from), memory);
            search(root.onSideOf(to), to, memory);
        } else if (from.s < middle && middle < to.s && !isSettled(from, to)) {
            Sample between = sample(middle);
            search(from, between, memory);
            search(between, to, memory);
        } else if (from.overlaps && from.s < to.s) {
            new Interval(from.s, to.s).appendTo(overlaps);
            memory.resize((long) BYTES_PER_INTERVAL * overlaps.size());
        }
    }

    private boolean isSettled(Sample from, Sample to) {
        double h = to.s - from.s;
        double bulge = acceleration * h * h / 2;
        if (from.overlaps) {
            // Distance to a convex piece is convex along a line; the nearest point may also wander across the core.
            return -lowest(-from.gap, -to.gap, bulge + turnOfCore * h) <= accuracy.precision();
        }
        // The separation along any one axis is a lower bound of the distance, and is concave along straight lines.
        return lowest(from.gap, separation(to, from.normal), bulge) >= -accuracy.precision()
                || lowest(separation(from, to.normal), to.gap, bulge) >= -accuracy.precision();
    }

    /** The least value of {@code first·(1 − u) + last·u − bulge·u·(1 − u)} for u from 0 to 1. */
    private static double lowest(double first, double last, double bulge) {
        double rise = last - first;
        return Math.abs(rise) >= bulge ? Math.min(first, last) : (first + last) / 2 - (bulge + rise * rise / bulge) / 4;
    }

    private double separation(Sample sample, Vec axis) {
        return accuracy.tolerance() - sample.placed.support(axis.negated()) - fixed.support(axis);
    }

    /** The Illinois variant of regula falsi, down to rounding. */
    private Sample root(Sample from, Sample to) {
        double enough = accuracy.tolerance() / 4;
        Sample kept = Math.abs(from.gap) < Math.abs(to.gap) ? to : from;
        Sample latest = Math.abs(from.gap) < Math.abs(to.gap) ? from : to;
        double keptGap = kept.gap;
        for (int i = 0; i < MAX_ROOT_ITERATIONS && Math.abs(latest.gap) > enough; i++) {
            double s = latest.s + (kept.s - latest.s) * (latest.gap / (latest.gap - keptGap));
            if (!(Math.min(kept.s, latest.s) < s && s < Math.max(kept.s, latest.s))) {
                return Math.abs(kept.gap) < Math.abs(latest.gap) ? kept : latest;
            }
            Sample next = sample(s);
            if (next.overlaps == latest.overlaps) {
                keptGap /= 2;
            } else {
                kept = latest;
                keptGap = latest.gap;
            }
            latest = next;
        }
        return latest;
    }

    private Sample sample(double s) {
        budget.spend(128);
        Convex placed = motion.place(moving, s, margin);
        SignedDistance distance =
                MinkowskiDifference.of(fixed, placed, budget).signedDistance(Vec.ZERO, 0, accuracy.tolerance());
        double gap = distance.distance() + accuracy.tolerance();
        return new Sample(s, placed, gap, distance.normal(), gap < 0);
    }
}
