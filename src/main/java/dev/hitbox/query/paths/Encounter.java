package dev.hitbox.query.paths;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.TraversalMetric;
import dev.hitbox.geometry.Vec;
import dev.hitbox.query.paths.Findings.Span;
import dev.hitbox.query.paths.LegWindows.Leg;
import java.util.function.DoubleFunction;

/**
 * A leg and an obstacle or another leg, over a window of time in which they may conflict.
 *
 * @param envelopeOfB holds b throughout, relative to its place
 */
record Encounter(
        Span window,
        Leg a,
        ConvexPieces b,
        Bounds envelopeOfB,
        DoubleFunction<Waypoint> placeOfB,
        double clearance,
        Accuracy accuracy) {
    /** Pieces are culled by the chords of their motion, which stay near the arcs over this much turning. */
    private static final double DEGREES_PER_SLICE = 45;

    /** About what a slice costs on a fast core: for its root finding or subdivision, and for each piece to cull. */
    private static final double NANOS_PER_SLICE = 2000;

    private static final double NANOS_PER_PIECE = 100;

    /** Adds the parts of the window in which the two are in conflict. */
    void solve(Budget budget, Findings into) {
        long slices = culls() ? 1 + (long) (degrees() / DEGREES_PER_SLICE) : 1;
        for (long i = 0; i < slices; i++) {
            budget.spend(128);
            Span slice = window.part((double) i / slices, (i + 1.0) / slices);
            var motion = new RelativeMotion(
                    a.at(slice.start()), a.at(slice.end()), placeOfB.apply(slice.start()), placeOfB.apply(slice.end()));
            new OverlapIntervals(this, motion, budget).addTo(into, slice);
        }
    }

    /** An estimate of the time that {@link #solve} takes, from the turning and the pieces alone. */
    double expectedNanos() {
        double slices = 1 + degrees() / DEGREES_PER_SLICE * (culls() ? 1 : fractionNear());
        int pieces = Math.min(a.mover().pieces().all().size(), b.all().size());
        return slices * (NANOS_PER_SLICE + NANOS_PER_PIECE * pieces);
    }

    private boolean culls() {
        return !a.mover().pieces().isSingle() || !b.isSingle();
    }

    private double degrees() {
        return turn(a::at) + turn(placeOfB);
    }

    private double turn(DoubleFunction<Waypoint> place) {
        return Math.abs(place.apply(window.end()).angleDegrees()
                - place.apply(window.start()).angleDegrees());
    }

    /** How much of the window the envelopes meet for. Subdivision passes over the rest in a few steps. */
    private double fractionNear() {
        Vec first = offsetAt(window.start());
        Vec last = offsetAt(window.end());
        Bounds target = envelopeOfB.grown(clearance);
        return Math.max(0, 1 - entry(a.envelope(), first, last, target) - entry(a.envelope(), last, first, target));
    }

    private Vec offsetAt(double time) {
        return a.at(time).position().minus(placeOfB.apply(time).position());
    }

    /** The fraction of the way from one offset to another at which a box first meets a target; over 1 if never. */
    static double entry(Bounds box, Vec from, Vec to, Bounds target) {
        return TraversalMetric.along(box.translated(from), to.minus(from))
                .to(target.minX(), target.minY(), target.maxX(), target.maxY());
    }

    /**
     * The two lengths by which a pair's conflicts are judged.
     *
     * @param tolerance an intrusion no deeper than this is rounding, and no conflict
     * @param precision an intrusion deeper than this is never missed; at least twice the tolerance
     */
    record Accuracy(double tolerance, double precision) {
        /** For a caller's precision, of which a quarter leaves room for the {@link #contactBand}. */
        static Accuracy of(double tolerance, double precision) {
            return new Accuracy(tolerance, Math.max(2 * tolerance, precision / 4));
        }

        /** For a motion that is solved in closed form. */
        Accuracy exact() {
            return of(tolerance, 0);
        }

        /** Outlines nearer than this may be in contact. It exceeds the precision, so no contact is missed. */
        double contactBand() {
            return 2 * precision + 2 * tolerance;
        }
    }
}
