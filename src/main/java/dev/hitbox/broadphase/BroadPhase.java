package dev.hitbox.broadphase;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The broad-phase algorithms, which find the pairs of boxes that intersect. All find the same pairs, each once and in
 * no particular order, and hold memory in proportion to the boxes however many pairs there are.
 *
 * <p>A large search uses idle cores. {@code newSink} is called, with that thread's budget, at least once on each thread
 * that finds a pair, and the sink is used by that thread alone.
 */
public enum BroadPhase {
    QUADTREE,
    /** A uniform grid with a few boxes to a cell. A crowded cell is subdivided as those of the quadtree are. */
    GRID,
    /** Tests every pair. It is the baseline for the others, and the quickest for a few boxes. */
    BRUTE_FORCE;

    /** Below this many boxes, waking another thread costs more than it saves. */
    public static final int PARALLEL_THRESHOLD = 20_000;

    /** Up to this many boxes, an index costs more than it saves. */
    private static final int BRUTE_FORCE_THRESHOLD = 48;

    private static final int BYTES_PER_CELL = 112;

    /**
     * Finds the pairs in one list, the lower index first.
     *
     * @return the number of box-against-box tests made
     */
    public long within(Boxes boxes, Budget budget, Function<Budget, PairSink> newSink) {
        return run(boxes, 0, newSink, budget);
    }

    /**
     * Finds the pairs of an index in {@code a} and an index in {@code b}. Two boxes of one list are never tested.
     *
     * @return the number of box-against-box tests made
     */
    public long between(Boxes a, Boxes b, Budget budget, Function<Budget, PairSink> newSink) {
        if (a.size() == 0 || b.size() == 0) {
            return 0;
        }
        try (var held = budget.hold(Boxes.BYTES_EACH * ((long) a.size() + b.size()))) {
            return run(a.followedBy(b), a.size(), newSink, budget);
        }
    }

    /**
     * The cells that {@link #within} uses for these boxes: the quadtree's leaves, or the grid's occupied cells. Their
     * memory stays reserved.
     */
    public List<Bounds> cells(Boxes boxes, Budget budget) {
        var cells = new LinkedHashSet<Bounds>();
        Consumer<Bounds> add = cell -> {
            budget.spend(16);
            budget.reserve(cells.add(cell) ? BYTES_PER_CELL : 0);
        };
        if (boxes.size() > 0 && this != BRUTE_FORCE) {
            new Quadtree(new Search(boxes, 0, unused -> (pairs, count) -> {}, new AtomicLong()), this == GRID)
                    .listCells(budget, add);
        }
        return List.copyOf(cells);
    }

    private long run(Boxes boxes, int secondList, Function<Budget, PairSink> newSink, Budget budget) {
        if (boxes.size() < 2) {
            return 0;
        }
        var search = new Search(boxes, secondList, newSink, new AtomicLong());
        var tester = new PairTester(search, budget);
        if (this == BRUTE_FORCE || boxes.size() <= BRUTE_FORCE_THRESHOLD) {
            tester.testEveryPair();
        } else {
            new Quadtree(search, this == GRID).findPairs(tester);
        }
        tester.flush();
        return search.checks().get();
    }
}
