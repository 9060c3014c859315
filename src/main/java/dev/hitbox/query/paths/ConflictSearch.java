package dev.hitbox.query.paths;

import dev.hitbox.broadphase.Pair;
import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Parallel;
import dev.hitbox.error.LimitException;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.ClosestPoints;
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
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Searches a query's movers for conflicts, on whichever paths they are given. {@link LegWindows} finds the legs that are
 * near in space and time, each such {@link Encounter} is solved exactly, and {@link Findings} joins the results.
 */
final class ConflictSearch {
    /** Shapes that have just met may overlap by rounding, which is not worth a search for the way out. */
    private static final Tolerance JUST_MET = new Tolerance(0, 16 * Tolerance.ROUNDING.relative());

    private static final int LEGS_PER_TASK = 16;

    /** The work is estimated beforehand only if some leg has more of either than this, since that takes a pass. */
    private static final double ORDINARY_DEGREES = 360;

    private static final int ORDINARY_PIECES = 64;

    private final PathsQuery query;
    private final Budget budget;
    private final List<PreparedMover> prepared;
    private final SceneIndex obstacles;
    private final @Nullable LocalProjection projection;

    /** Those of the obstacles that are projected or have several pieces, once a mover has come near. */
    private final Map<Integer, ConvexPieces> obstaclePieces = new ConcurrentHashMap<>();

    /** With a projection, the paths are in its plane and the obstacles in degrees. */
    ConflictSearch(PathsQuery query, SceneIndex obstacles, @Nullable LocalProjection projection, Budget budget) {
        this.query = query;
        this.obstacles = obstacles;
        this.projection = projection;
        this.budget = budget;
        prepared = IntStream.range(0, query.movers().size())
                .mapToObj(i -> PreparedMover.of(i, query.movers().get(i), query.precision(), budget))
                .toList();
    }

    /** Solves every leg's encounters on whatever cores are idle, and joins the conflicts that go from leg to leg. */
    List<Conflict> conflicts(List<Mover> paths) {
        List<PreparedMover> movers = preparedOn(paths);
        var findings = new Findings();
        LegWindows.forEach(
                movers,
                budget,
                window -> Parallel.forRanges(budget, window.batchSize(), LEGS_PER_TASK, own -> (from, to) -> {
                    for (int i = from; i < to; i++) {
                        forEachEncounter(window, i, own, encounter -> encounter.solve(own, findings));
                    }
                }));
        List<Span> spans = findings.conflicts(budget);
        budget.requireAnswerFits(spans.size(), "conflicts", "Send fewer movers, or a shorter stretch of time.");
        budget.reserve((long) Conflict.BYTES * spans.size());
        return ParallelQueries.answerAll(spans.size(), budget, (i, own) -> conflict(spans.get(i), movers, own));
    }

    /**
     * A conflict on the {@code parked} paths, between two movers that have none among the {@code conflicts} of their
     * own {@code paths}. It searches on one thread, so that it can stop at the first and always names the same.
     */
    Optional<Span> addedByParking(List<Mover> paths, List<Mover> parked, List<Conflict> conflicts) {
        Set<Long> known = conflicts.stream()
                .filter(conflict -> conflict.kind() == Kind.MOVER)
                .map(conflict -> Pair.of(conflict.a(), conflict.b()))
                .collect(Collectors.toSet());
        var findings = new Findings();
        LegWindows.forEach(preparedOn(parked), budget, window -> {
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
        return findings.conflicts(budget).stream().findFirst();
    }

    private static boolean isIdle(Mover mover, Span window) {
        return window.end() <= mover.path().start() || mover.path().end() <= window.start();
    }

    private List<PreparedMover> preparedOn(List<Mover> paths) {
        List<PreparedMover> movers = prepared.stream()
                .map(mover -> mover.on(paths.get(mover.index()).path()))
                .toList();
        requireTimeFor(movers);
        return movers;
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
        IntConsumer encounter = i -> {
            ConvexPieces pieces = meets(leg, query.obstacles().layer(i)) ? piecesOf(i, budget) : null;
            if (pieces != null && !pieces.all().isEmpty()) {
                Bounds bounds = pieces.shape().bounds();
                var window = new Span(leg.mover().index(), Kind.OBSTACLE, i, leg.start(), leg.end());
                var accuracy = Accuracy.of(
                        tolerance(Math.max(leg.magnitude(), bounds.magnitude())),
                        leg.mover().precision());
                visitor.accept(new Encounter(
                        window, leg, pieces, bounds, time -> Waypoint.ORIGIN, query.clearance(), accuracy));
            }
        };
        SceneIndex.View seen = obstacles.view(Set.of(), leg.mover().tags().group(), budget);
        if (projection == null) {
            Bounds start = leg.envelope().translated(leg.from().position()).grown(query.clearance());
            seen.along(start, leg.displacement(), () -> 1, encounter);
        } else {
            projection.forEachNear(leg.sweptBounds().grown(query.clearance()), seen, encounter);
        }
    }

    private ConvexPieces piecesOf(int obstacle, Budget budget) {
        ConvexPieces pieces = obstaclePieces.get(obstacle);
        if (pieces == null) {
            PreparedShape shape = projection == null
                    ? query.obstacles().prepared(obstacle)
                    : PreparedShape.of(projection.shape(query.obstacles().shape(obstacle), budget));
            pieces = new ConvexPieces(shape, budget);
            if (!pieces.isSingle() || projection != null) {
                budget.reserve(projection == null ? 64 : PreparedShape.bytes(shape.shape()));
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
        PreparedShape b =
                (fixed ? piecesOf(span.b(), budget) : movers.get(span.b()).pieces()).shape();
        Waypoint placeB = fixed ? Waypoint.ORIGIN : movers.get(span.b()).path().at(span.start());
        Vec point = nearest(a.pieces().shape(), a.path().at(span.start()), b, placeB, budget);
        return new Conflict(span.a(), span.kind(), span.b(), span.start(), span.end(), point);
    }

    /** Works in the frame of the shape with more vertices, whose index then serves all its conflicts. */
    private static Vec nearest(PreparedShape a, Waypoint placeA, PreparedShape b, Waypoint placeB, Budget budget) {
        double magnitude = Math.max(magnitude(a, placeA), magnitude(b, placeB));
        var narrowPhase = new NarrowPhase(Tolerance.of(JUST_MET.at(magnitude)), budget);
        var motion = new RelativeMotion(placeA, placeA, placeB, placeB);
        boolean inFrameOfB = a.shape().vertexCount() <= b.shape().vertexCount();
        budget.spend(32L * (inFrameOfB ? a : b).shape().vertexCount());
        ClosestPoints closest = inFrameOfB
                ? narrowPhase.closestPoints(a.transformed(motion.at(0)), b)
                : narrowPhase.closestPoints(a, b.transformed(motion.inverse().at(0)));
        return (inFrameOfB ? placeB : placeA).transform().apply(closest.pointA());
    }

    private static double magnitude(PreparedShape shape, Waypoint place) {
        return shape.bounds().magnitude() + place.position().length();
    }
}
