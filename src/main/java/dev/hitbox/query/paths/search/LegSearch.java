package dev.hitbox.query.paths.search;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.TraversalMetric;
import dev.hitbox.geometry.Vec;
import dev.hitbox.query.paths.Conflict.Kind;
import dev.hitbox.query.paths.PathsQuery;
import dev.hitbox.query.paths.TimedPath;
import dev.hitbox.query.paths.Waypoint;
import dev.hitbox.query.paths.search.Intervals.Interval;
import dev.hitbox.query.paths.search.LegWindows.Window;
import dev.hitbox.scene.SceneIndex;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.DoubleFunction;

/** One thread's search of a few legs, against the obstacles and the earlier legs of their window. */
final class LegSearch {
    /** Pieces are culled by the chords of their motion, which stay near the arcs over this much turning. */
    private static final double DEGREES_PER_SLICE = 45;

    private final PathsQuery query;
    private final SceneIndex obstacles;
    private final AtomicReferenceArray<ConvexPieces> obstaclePieces;
    private final Budget budget;
    private final List<Span> found = new ArrayList<>();

    LegSearch(
            PathsQuery query, SceneIndex obstacles, AtomicReferenceArray<ConvexPieces> obstaclePieces, Budget budget) {
        this.query = query;
        this.obstacles = obstacles;
        this.obstaclePieces = obstaclePieces;
        this.budget = budget;
    }

    List<Span> search(Window window, int from, int to) {
        SceneIndex.View view = obstacles.view(Set.of(), budget);
        for (int i = from; i < to; i++) {
            Leg leg = window.leg(i);
            Bounds start = leg.envelope().translated(leg.from().position()).grown(query.clearance());
            view.along(start, leg.displacement(), () -> 1, obstacle -> withObstacle(leg, obstacle));
            window.forEachEarlier(i, query.clearance(), budget, other -> {
                if (leg.mover().index() < other.mover().index()) {
                    withMover(leg, other);
                } else if (other.mover().index() < leg.mover().index()) {
                    withMover(other, leg);
                }
            });
        }
        return found;
    }

    private void withObstacle(Leg leg, int obstacle) {
        if (!query.layerPairs().allows(leg.mover().layer(), query.obstacles().layer(obstacle))) {
            return;
        }
        ConvexPieces pieces = piecesOf(obstacle);
        double magnitude = Math.max(leg.magnitude(), pieces.shape().bounds().magnitude());
        var window = new Span(leg.mover().index(), Kind.OBSTACLE, obstacle, leg.start(), leg.end());
        var accuracy = Accuracy.of(tolerance(magnitude), leg.mover().precision());
        compare(window, leg, pieces, time -> Waypoint.ORIGIN, accuracy);
    }

    private ConvexPieces piecesOf(int obstacle) {
        ConvexPieces pieces = obstaclePieces.get(obstacle);
        if (pieces == null) {
            pieces = new ConvexPieces(query.obstacles().prepared(obstacle), budget);
            if (!pieces.isSingle()) {
                obstaclePieces.set(obstacle, pieces);
            }
        }
        return pieces;
    }

    private void withMover(Leg a, Leg b) {
        budget.spend(8);
        double start = Math.max(a.start(), b.start());
        double end = Math.min(a.end(), b.end());
        // An instant counts only if it is all that the movers share; any other is part of a longer window.
        boolean coexist = start < end
                || (start == end && shareOneInstant(a.mover().path(), b.mover().path()));
        if (coexist
                && envelopesMeet(a, b, start, end)
                && query.layerPairs().allows(a.mover().layer(), b.mover().layer())) {
            double precision = Math.min(a.mover().precision(), b.mover().precision());
            double timing = Double.isFinite(precision) ? Math.min(a.timingError() + b.timingError(), precision / 8) : 0;
            var accuracy = Accuracy.of(tolerance(Math.max(a.magnitude(), b.magnitude())) + timing, precision);
            var window = new Span(a.mover().index(), Kind.MOVER, b.mover().index(), start, end);
            compare(window, a, b.mover().pieces(), b::at, accuracy);
        }
    }

    private static boolean shareOneInstant(TimedPath a, TimedPath b) {
        return Math.max(a.start(), b.start()) == Math.min(a.end(), b.end());
    }

    private boolean envelopesMeet(Leg a, Leg b, double start, double end) {
        Vec first = a.at(start).position().minus(b.at(start).position());
        Vec last = a.at(end).position().minus(b.at(end).position());
        Bounds target = b.envelope().grown(query.clearance());
        return TraversalMetric.along(a.envelope().translated(first), last.minus(first))
                        .to(target.minX(), target.minY(), target.maxX(), target.maxY())
                <= 1;
    }

    private double tolerance(double magnitude) {
        return Tolerance.ROUNDING.at(Math.max(magnitude, query.clearance()));
    }

    /** Adds the parts of the window in which its pair is in conflict. */
    private void compare(Span window, Leg a, ConvexPieces b, DoubleFunction<Waypoint> placeOfB, Accuracy accuracy) {
        double degrees = turn(a::at, window) + turn(placeOfB, window);
        boolean culls = !a.mover().pieces().isSingle() || !b.isSingle();
        long slices = culls ? 1 + (long) (degrees / DEGREES_PER_SLICE) : 1;
        for (long i = 0; i < slices; i++) {
            budget.spend(128);
            double start = timeAt(window, (double) i / slices);
            double end = timeAt(window, (i + 1.0) / slices);
            Span slice = window.during(start, end);
            var motion = new RelativeMotion(a.at(start), a.at(end), placeOfB.apply(start), placeOfB.apply(end));
            for (Interval overlap :
                    OverlapIntervals.of(a.mover().pieces(), b, motion, query.clearance(), accuracy, budget)) {
                budget.reserve(Span.BYTES);
                found.add(window.during(timeAt(slice, overlap.start()), timeAt(slice, overlap.end())));
            }
        }
    }

    private static double turn(DoubleFunction<Waypoint> place, Span window) {
        return Math.abs(place.apply(window.end()).angleDegrees()
                - place.apply(window.start()).angleDegrees());
    }

    private static double timeAt(Span span, double s) {
        return s == 1 ? span.end() : Math.min(span.end(), span.start() + s * (span.end() - span.start()));
    }
}
