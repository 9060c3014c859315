package dev.hitbox.query.paths.search;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Parallel;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.query.ParallelQueries;
import dev.hitbox.query.paths.Conflict;
import dev.hitbox.query.paths.PathsQuery;
import dev.hitbox.scene.SceneIndex;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds every leg's conflicts on whatever cores are idle, and joins those that continue from leg to leg. */
public final class ConflictSearch {
    private static final int LEGS_PER_TASK = 16;
    private static final int BYTES_PER_CONFLICT = 96;

    private final PathsQuery query;
    private final SceneIndex obstacles;

    /** Those of the obstacles that have several pieces, once a mover has come near. */
    private final AtomicReferenceArray<ConvexPieces> obstaclePieces;

    private final List<Span> spans = new ArrayList<>();
    private int joinedSize;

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
                List<Span> found = new LegSearch(query, obstacles, obstaclePieces, own).search(window, from, to);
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
        spans.sort(Span.ORDER);
        var joined = new ArrayList<Span>();
        spans.forEach(span -> append(joined, span));
        budget.release((long) Span.BYTES * (spans.size() - joined.size()));
        spans.clear();
        spans.addAll(joined);
        joinedSize = joined.size();
    }

    /** Adds a span that does not start before the last one, if they are of one pair. */
    private static void append(List<Span> spans, Span next) {
        int last = spans.size() - 1;
        if (last >= 0 && spans.get(last).isContinuedBy(next)) {
            spans.set(
                    last,
                    next.during(
                            spans.get(last).start(), Math.max(spans.get(last).end(), next.end())));
        } else {
            spans.add(next);
        }
    }
}
