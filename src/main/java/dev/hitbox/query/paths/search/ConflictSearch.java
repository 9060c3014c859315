package dev.hitbox.query.paths.search;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Parallel;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.TraversalMetric;
import dev.hitbox.geometry.Vec;
import dev.hitbox.query.ParallelQueries;
import dev.hitbox.query.paths.Conflict;
import dev.hitbox.query.paths.Conflict.Kind;
import dev.hitbox.query.paths.PathsQuery;
import dev.hitbox.query.paths.TimedPath;
import dev.hitbox.query.paths.Waypoint;
import dev.hitbox.query.paths.search.Intervals.Interval;
import dev.hitbox.query.paths.search.LegWindows.Window;
import dev.hitbox.scene.SceneIndex;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds every leg's conflicts on whatever cores are idle, and joins those that continue from leg to leg. */
public final class ConflictSearch {
    private static final int LEGS_PER_TASK = 16;
    private static final int BYTES_PER_SPAN = 64;
    private static final int BYTES_PER_CONFLICT = 96;

    /** Pieces are culled by the chords of their motion, which stay near the arcs over this much turning. */
    private static final double DEGREES_PER_SLICE = 45;

    private static final Comparator<Span> ORDER = Comparator.comparingInt(Span::a)
            .thenComparing(Span::kind)
            .thenComparingInt(Span::b)
            .thenComparingDouble(Span::start);

    private final PathsQuery query;
    private final SceneIndex obstacles;

    /** Those of the obstacles that have several pieces, once a mover has come near. */
    private final AtomicReferenceArray<ConvexPieces> obstaclePieces;

    private final List<Span> spans = new ArrayList<>();
    private int joinedSize;

    /** A conflict, or a part of one. */
    record Span(int a, Kind kind, int b, double start, double end) {
        boolean isContinuedBy(Span next) {
            return a == next.a && kind == next.kind && b == next.b && next.start <= end;
        }

        Span during(double from, double to) {
            return new Span(a, kind, b, from, to);
        }
    }

    private ConflictSearch(PathsQuery query, SceneIndex obstacles, Budget budget) {
        this.query = query;
        this.obstacles = obstacles;
        budget.reserve(8L * query.obstacles().size());
        obstaclePieces = new AtomicReferenceArray<>(query.obstacles().size());
    }

    public static List<Conflict> find(PathsQuery query, Budget budget, Warnings warnings) {
        var index = new SceneIndex(query.obstacles(), Stream.of(Set.of()), Tolerance.ROUNDING, budget, warnings);
        List<PreparedMover> prepared = IntStream.range(0, query.movers().size())
                .mapToObj(i -> PreparedMover.of(i, query.movers().get(i), query.precision(), budget))
                .toList();
        List<Span> spans = new ConflictSearch(query, index, budget).run(prepared, budget);
        budget.requireAnswerFits(spans.size(), "conflicts", "Send fewer movers, or a shorter stretch of time.");
        budget.reserve((long) BYTES_PER_CONFLICT * spans.size());
        var points = new ConflictPoints(prepared, query.obstacles());
        return ParallelQueries.answerAll(spans.size(), budget, (i, own) -> {
            Span span = spans.get(i);
            return new Conflict(span.a(), span.kind(), span.b(), span.start(), span.end(), points.of(span, own));
        });
    }

    /** The conflicts in the order of the answer, which does not depend on how the threads shared the legs. */
    private List<Span> run(List<PreparedMover> movers, Budget budget) {
        LegWindows.forEach(movers, budget, window -> {
            Parallel.forRanges(budget, window.batchSize(), LEGS_PER_TASK, own -> (from, to) -> {
                List<Span> found = new Task(own).search(window, from, to);
                synchronized (spans) {
                    spans.addAll(found);
                }
            });
            // Joining whenever the list has doubled keeps memory linear in the answer, however long a conflict lasts.
            if (spans.size() > 2 * joinedSize) {
                join(budget);
            }
        });
        join(budget);
        return spans;
    }

    private void join(Budget budget) {
        budget.spend(32L * spans.size());
        spans.sort(ORDER);
        var joined = new ArrayList<Span>();
        spans.forEach(span -> append(joined, span));
        budget.release((long) BYTES_PER_SPAN * (spans.size() - joined.size()));
        spans.clear();
        spans.addAll(joined);
        joinedSize = joined.size();
    }

    /** Adds a span that does not start before the last one, if they are of one pair. */
    private static void append(List<Span> spans, Span next) {
        int last = spans.size() - 1;
        if (last >= 0 && spans.get(last).isContinuedBy(next)) {
            spans.set(last, next.during(spans.get(last).start, Math.max(spans.get(last).end, next.end)));
        } else {
            spans.add(next);
        }
    }

    /** One thread's search of a few legs. */
    private final class Task {
        private final Budget budget;
        private final List<Span> found = new ArrayList<>();

        Task(Budget budget) {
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
            if (!query.layerPairs()
                    .allows(leg.mover().layer(), query.obstacles().layer(obstacle))) {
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
                    || (start == end
                            && shareOneInstant(a.mover().path(), b.mover().path()));
            if (coexist
                    && envelopesMeet(a, b, start, end)
                    && query.layerPairs().allows(a.mover().layer(), b.mover().layer())) {
                double precision = Math.min(a.mover().precision(), b.mover().precision());
                double timing =
                        Double.isFinite(precision) ? Math.min(a.timingError() + b.timingError(), precision / 8) : 0;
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
                    budget.reserve(BYTES_PER_SPAN);
                    found.add(window.during(timeAt(slice, overlap.start()), timeAt(slice, overlap.end())));
                }
            }
        }

        private static double turn(DoubleFunction<Waypoint> place, Span window) {
            return Math.abs(place.apply(window.end).angleDegrees()
                    - place.apply(window.start).angleDegrees());
        }

        private static double timeAt(Span span, double s) {
            return s == 1 ? span.end : Math.min(span.end, span.start + s * (span.end - span.start));
        }
    }
}
