package dev.hitbox.query.paths.search;

import dev.hitbox.broadphase.Pair;
import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Parallel;
import dev.hitbox.error.LimitException;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.query.ParallelQueries;
import dev.hitbox.query.paths.Conflict;
import dev.hitbox.query.paths.Mover;
import dev.hitbox.query.paths.PathsQuery;
import dev.hitbox.scene.SceneIndex;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Searches a query's movers for conflicts, on whichever paths they are given. */
public final class ConflictSearch {
    private static final int LEGS_PER_TASK = 16;
    private static final int BYTES_PER_CONFLICT = 96;

    /** The work is estimated beforehand only if some leg has more of either than this, since that takes a pass. */
    private static final double ORDINARY_DEGREES = 360;

    private static final int ORDINARY_PIECES = 64;

    private final PathsQuery query;
    private final Budget budget;
    private final List<PreparedMover> prepared;
    private final Encounters encounters;

    public ConflictSearch(PathsQuery query, Budget budget, Warnings warnings) {
        this.query = query;
        this.budget = budget;
        var index = new SceneIndex(query.obstacles(), Stream.of(Set.of()), Tolerance.ROUNDING, budget, warnings);
        encounters = new Encounters(query, index, budget);
        prepared = IntStream.range(0, query.movers().size())
                .mapToObj(i -> PreparedMover.of(i, query.movers().get(i), query.precision(), budget))
                .toList();
    }

    /** Solves every leg's encounters on whatever cores are idle, and joins the conflicts that go from leg to leg. */
    public List<Conflict> conflicts(List<Mover> paths) {
        List<PreparedMover> movers = preparedOn(paths);
        requireTimeFor(movers);
        var findings = new Findings();
        LegWindows.forEach(movers, budget, window -> {
            Parallel.forRanges(budget, window.batchSize(), LEGS_PER_TASK, own -> (from, to) -> {
                for (int i = from; i < to; i++) {
                    encounters.forEach(window, i, own, encounter -> encounter.solve(own, findings));
                }
            });
            findings.compact(budget);
        });
        List<Span> spans = findings.conflicts(budget);
        budget.requireAnswerFits(spans.size(), "conflicts", "Send fewer movers, or a shorter stretch of time.");
        budget.reserve((long) BYTES_PER_CONFLICT * spans.size());
        var points = new ConflictPoints(movers, query.obstacles());
        return ParallelQueries.answerAll(spans.size(), budget, (i, own) -> points.conflict(spans.get(i), own));
    }

    /**
     * A conflict on the {@code parked} paths, between two movers that have none among the {@code conflicts} of their
     * own {@code paths}. It searches on one thread, so that it can stop at the first and always names the same.
     */
    public Optional<Conflict> addedByParking(List<Mover> paths, List<Mover> parked, List<Conflict> conflicts) {
        Set<Long> known = conflicts.stream()
                .filter(conflict -> conflict.kind() == Conflict.Kind.MOVER)
                .map(conflict -> Pair.of(conflict.a(), conflict.b()))
                .collect(Collectors.toSet());
        List<PreparedMover> movers = preparedOn(parked);
        requireTimeFor(movers);
        var findings = new Findings();
        LegWindows.forEach(movers, budget, window -> {
            for (int i = 0; i < window.batchSize() && !findings.hasOverlap(); i++) {
                encounters.withMovers(window, i, budget, encounter -> {
                    Span span = encounter.window();
                    if ((isIdle(paths.get(span.a()), span) || isIdle(paths.get(span.b()), span))
                            && !known.contains(Pair.of(span.a(), span.b()))) {
                        encounter.solve(budget, findings);
                    }
                });
            }
        });
        return findings.conflicts(budget).stream()
                .findFirst()
                .map(span -> new ConflictPoints(movers, query.obstacles()).conflict(span, budget));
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
                encounters.forEach(window, i, budget, encounter -> nanos[0] += encounter.expectedNanos());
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
}
