package dev.hitbox.query.paths;

import dev.hitbox.broadphase.Pair;
import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Parallel;
import dev.hitbox.error.LimitException;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Transform;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.NarrowPhase;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.query.ParallelQueries;
import dev.hitbox.query.paths.Conflict.Kind;
import dev.hitbox.query.paths.Encounter.Accuracy;
import dev.hitbox.query.paths.Findings.Span;
import dev.hitbox.query.paths.LegWindows.Leg;
import dev.hitbox.query.paths.LegWindows.PreparedMover;
import dev.hitbox.query.paths.LegWindows.Window;
import dev.hitbox.scene.SceneIndex;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Searches a query's movers for conflicts, on whichever paths they are given. {@link LegWindows} finds the legs that are
 * near in space and time, each such {@link Encounter} is solved exactly, and {@link Findings} joins the results.
 */
final class ConflictSearch {
    /** Shapes that have just met may overlap by rounding, which is not worth a search for the way out. */
    private static final Tolerance JUST_MET = new Tolerance(0, 16 * Tolerance.ROUNDING.relative());

    private static final int LEGS_PER_TASK = 16;
    private static final int BYTES_PER_CONFLICT = 96;

    /** The work is estimated beforehand only if some leg has more of either than this, since that takes a pass. */
    private static final double ORDINARY_DEGREES = 360;

    private static final int ORDINARY_PIECES = 64;

    private final PathsQuery query;
    private final Budget budget;
    private final List<PreparedMover> prepared;
    private final SceneIndex obstacles;

    /** Those of the obstacles that have several pieces, once a mover has come near. */
    private final Map<Integer, ConvexPieces> obstaclePieces = new ConcurrentHashMap<>();

    ConflictSearch(PathsQuery query, Budget budget, Warnings warnings) {
        this.query = query;
        this.budget = budget;
        obstacles = new SceneIndex(query.obstacles(), Stream.of(Set.of()), Tolerance.ROUNDING, budget, warnings);

        prepared = IntStream.range(0, query.movers().size())
                .mapToObj(i -> PreparedMover.of(i, query.movers().get(i), query.precision(), budget))
                .toList();
    }

    /** Solves every leg's encounters on whatever cores are idle, and joins the conflicts that go from leg to leg. */
    List<Conflict> conflicts(List<Mover> paths) {
        List<PreparedMover> movers = preparedOn(paths);
        requireTimeFor(movers);
        var findings = new Findings();
        LegWindows.forEach(movers, budget, window -> {
            Parallel.forRanges(budget, window.batchSize(), LEGS_PER_TASK, own -> (from, to) -> {
                for (int i = from; i < to; i++) {
                    forEachEncounter(window, i, own, encounter -> encounter.solve(own, findings));
                }
            });
            findings.compact(budget);
        });
        List<Span> spans = findings.conflicts(budget);
        budget.requireAnswerFits(spans.size(), "conflicts", "Send fewer movers, or a shorter stretch of time.");
        budget.reserve((long) BYTES_PER_CONFLICT * spans.size());
        return ParallelQueries.answerAll(spans.size(), budget, (i, own) -> conflict(spans.get(i), movers, own));
    }

    /**
     * A conflict on the {@code parked} paths, between two movers that have none among the {@code conflicts} of their
     * own {@code paths}. It searches on one thread, so that it can stop at the first and always names the same.
     */
    Optional<Conflict> addedByParking(List<Mover> paths, List<Mover> parked, List<Conflict> conflicts) {
        Set<Long> known = conflicts.stream()
                .filter(conflict -> conflict.kind() == Conflict.Kind.MOVER)
                .map(conflict -> Pair.of(conflict.a(), conflict.b()))
                .collect(Collectors.toSet());
        List<PreparedMover> movers = preparedOn(parked);
        requireTimeFor(movers);
        var findings = new Findings();
        LegWindows.forEach(movers, budget, window -> {
            for (int i = 0; i < window.batchSize() && !findings.hasOverlap(); i++) {
                withMovers(window, i, budget, encounter -> {
                    Span span = encounter.window();
                    if ((isIdle(paths.get(span.a()), span) || isIdle(paths.get(span.b()), span))
                            && !known.contains(Pair.of(span.a(), span.b()))) {
                        encounter.solve(budget, findings);
                    }
                });
            }
        });
        return findings.conflicts(budget).stream().findFirst().map(span -> conflict(span, movers, budget));
    }

    private static boolean isIdle(Mover mover, Span window) {
        return window.end() <= mover.path().start() || mover.path().end() <= window.start();
    }

    private List<PreparedMover> preparedOn(List<Mover> paths) {
        return prepared.stream()
                .map(mover -> mover.on(paths.get(mover.index()).path()))
                .toList();
    }

    /** Refuses at once what the deadline would end anyway. */
    private void requireTimeFor(List<PreparedMover> movers) {
        if (movers.stream().allMatch(ConflictSearch::isOrdinary)) {
            return;
        }
        double[] nanos = {0};
        LegWindows.forEach(movers, budget, window -> {
            for (int i = 0; i < window.batchSize(); i++) {
                forEachEncounter(window, i, budget, encounter -> nanos[0] += encounter.expectedNanos());
                if (nanos[0] > budget.limits().work().toNanos()) {
                    throw LimitException.work(
                                    "Following the movers' turns and edges past what they come near would take longer"
                                            + " than the limit of %s ms (hitbox.limits.work). Send a shorter stretch of"
                                            + " time or simpler shapes, or a circle in place of what spins.",
                                    budget.limits().work().toMillis())
                            .at("/movers");
                }
            }
        });
    }

    private static boolean isOrdinary(PreparedMover mover) {
        return mover.pieces().all().size() <= ORDINARY_PIECES
                && IntStream.range(0, mover.legs()).allMatch(leg -> mover.degrees(leg) <= ORDINARY_DEGREES);
    }

    /** Visits what a leg comes near: obstacles, and the earlier legs of its window. Any thread may call it. */
    private void forEachEncounter(Window window, int inBatch, Budget budget, Consumer<Encounter> visitor) {
        withObstacles(window.leg(inBatch), budget, visitor);
        withMovers(window, inBatch, budget, visitor);
    }

    private void withObstacles(Leg leg, Budget budget, Consumer<Encounter> visitor) {
        Bounds start = leg.envelope().translated(leg.from().position()).grown(query.clearance());
        obstacles.view(Set.of(), leg.mover().tags().group(), budget).along(start, leg.displacement(), () -> 1, i -> {
            if (meets(leg, query.obstacles().layer(i))) {
                ConvexPieces pieces = piecesOf(i, budget);
                Bounds bounds = pieces.shape().bounds();
                var window = new Span(leg.mover().index(), Kind.OBSTACLE, i, leg.start(), leg.end());
                var accuracy = Accuracy.of(
                        tolerance(Math.max(leg.magnitude(), bounds.magnitude())),
                        leg.mover().precision());
                visitor.accept(new Encounter(
                        window, leg, pieces, bounds, time -> Waypoint.ORIGIN, query.clearance(), accuracy));
            }
        });
    }

    private ConvexPieces piecesOf(int obstacle, Budget budget) {
        ConvexPieces pieces = obstaclePieces.get(obstacle);
        if (pieces == null) {
            pieces = new ConvexPieces(query.obstacles().prepared(obstacle), budget);
            if (!pieces.isSingle()) {
                budget.reserve(64);
                obstaclePieces.put(obstacle, pieces);
            }
        }
        return pieces;
    }

    private void withMovers(Window window, int inBatch, Budget budget, Consumer<Encounter> visitor) {
        Leg leg = window.leg(inBatch);
        window.forEachEarlier(inBatch, query.clearance(), budget, other -> {
            budget.spend(8);
            if (leg.mover().index() < other.mover().index()) {
                between(leg, other, visitor);
            } else if (other.mover().index() < leg.mover().index()) {
                between(other, leg, visitor);
            }
        });
    }

    private void between(Leg a, Leg b, Consumer<Encounter> visitor) {
        double start = Math.max(a.start(), b.start());
        double end = Math.min(a.end(), b.end());
        // An instant counts only if it is all that the movers share; any other is part of a longer window.
        boolean coexist = start < end
                || (start == end && shareOneInstant(a.mover().path(), b.mover().path()));
        if (coexist && meets(a, b.mover().tags().layerOrDefault()) && envelopesMeet(a, b, start, end)) {
            double precision = Math.min(a.mover().precision(), b.mover().precision());
            double timing = Double.isFinite(precision) ? Math.min(a.timingError() + b.timingError(), precision / 8) : 0;
            var accuracy = Accuracy.of(tolerance(Math.max(a.magnitude(), b.magnitude())) + timing, precision);
            var window = new Span(a.mover().index(), Kind.MOVER, b.mover().index(), start, end);
            visitor.accept(
                    new Encounter(window, a, b.mover().pieces(), b.envelope(), b::at, query.clearance(), accuracy));
        }
    }

    private boolean meets(Leg leg, String layer) {
        return query.layerPairs().allows(leg.mover().tags().layerOrDefault(), layer);
    }

    private static boolean shareOneInstant(TimedPath a, TimedPath b) {
        return Math.max(a.start(), b.start()) == Math.min(a.end(), b.end());
    }

    private boolean envelopesMeet(Leg a, Leg b, double start, double end) {
        Vec first = a.at(start).position().minus(b.at(start).position());
        Vec last = a.at(end).position().minus(b.at(end).position());
        return Encounter.entry(a.envelope(), first, last, b.envelope().grown(query.clearance())) <= 1;
    }

    private double tolerance(double magnitude) {
        return Tolerance.ROUNDING.at(Math.max(magnitude, query.clearance()));
    }

    /** Adds where a conflict begins: the point of mover a that is nearest to b, or deepest in it. */
    private Conflict conflict(Span span, List<PreparedMover> movers, Budget budget) {
        PreparedMover a = movers.get(span.a());
        boolean fixed = span.kind() == Kind.OBSTACLE;
        PreparedShape b = fixed
                ? query.obstacles().prepared(span.b())
                : movers.get(span.b()).pieces().shape();
        Waypoint placeB = fixed ? Waypoint.ORIGIN : movers.get(span.b()).path().at(span.start());
        Vec point = nearest(a.pieces().shape(), a.path().at(span.start()), b, placeB, budget);
        return new Conflict(span.a(), span.kind(), span.b(), span.start(), span.end(), point);
    }

    /** Works in the frame of the shape with more vertices, whose index then serves all its conflicts. */
    private static Vec nearest(PreparedShape a, Waypoint placeA, PreparedShape b, Waypoint placeB, Budget budget) {
        double magnitude = Math.max(magnitude(a, placeA), magnitude(b, placeB));
        var narrowPhase = new NarrowPhase(Tolerance.of(JUST_MET.at(magnitude)), budget);
        var motion = new RelativeMotion(placeA, placeA, placeB, placeB);
        if (a.shape().vertexCount() <= b.shape().vertexCount()) {
            return placeB.transform()
                    .apply(narrowPhase
                            .closestPoints(placed(a, motion.at(0), budget), b)
                            .pointA());
        }
        return placeA.transform()
                .apply(narrowPhase
                        .closestPoints(a, placed(b, motion.inverse().at(0), budget))
                        .pointA());
    }

    private static double magnitude(PreparedShape shape, Waypoint place) {
        return shape.bounds().magnitude() + place.position().length();
    }

    private static PreparedShape placed(PreparedShape shape, Transform place, Budget budget) {
        budget.spend(32L * shape.shape().vertexCount());
        return shape.transformed(place);
    }
}
