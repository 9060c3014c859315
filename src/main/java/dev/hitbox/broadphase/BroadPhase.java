package dev.hitbox.broadphase;

import dev.hitbox.broadphase.grid.UniformGrid;
import dev.hitbox.broadphase.quadtree.Quadtree;
import dev.hitbox.broadphase.search.BroadPhaseAlgorithm;
import dev.hitbox.broadphase.search.BruteForce;
import dev.hitbox.broadphase.search.PairTester;
import dev.hitbox.broadphase.search.SearchContext;
import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.Function;

/**
 * The broad-phase algorithms, which find the pairs of boxes that intersect. All find the same pairs, each once and in
 * no particular order, and hold memory in proportion to the boxes however many pairs there are.
 *
 * <p>A large search uses idle cores. {@code newSink} is called, with that thread's budget, at least once on each thread
 * that finds a pair, and the sink is used by that thread alone.
 */
public enum BroadPhase {
    QUADTREE(new Quadtree()),
    GRID(new UniformGrid()),
    BRUTE_FORCE(new BruteForce());

    private static final int BYTES_PER_CELL = 112;

    @SuppressWarnings("ImmutableEnumChecker") // The algorithms have no fields.
    private final BroadPhaseAlgorithm algorithm;

    BroadPhase(BroadPhaseAlgorithm algorithm) {
        this.algorithm = algorithm;
    }

    /**
     * Finds the pairs in one list, the lower index first.
     *
     * @return the number of box-against-box tests made
     */
    public long within(Boxes boxes, Budget budget, Function<Budget, PairSink> newSink) {
        return run(new SearchContext(boxes, 0, newSink), budget);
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
        long bytes = Boxes.BYTES_EACH * ((long) a.size() + b.size());
        budget.reserve(bytes);
        long checks = run(new SearchContext(a.followedBy(b), a.size(), newSink), budget);
        budget.release(bytes);
        return checks;
    }

    /**
     * The cells that {@link #within} uses for these boxes: the quadtree's leaves, or the grid's occupied cells. Their
     * memory stays reserved.
     */
    public List<Bounds> cells(Boxes boxes, Budget budget) {
        var cells = new LinkedHashSet<Bounds>();
        if (boxes.size() > 0) {
            algorithm.listCells(new SearchContext(boxes, 0, unused -> (pairs, count) -> {}), budget, cell -> {
                budget.spend(16);
                budget.reserve(cells.add(cell) ? BYTES_PER_CELL : 0);
            });
        }
        return List.copyOf(cells);
    }

    private long run(SearchContext search, Budget budget) {
        if (search.size() < 2) {
            return 0;
        }
        var tester = new PairTester(search, budget);
        algorithm.findPairs(search, tester);
        tester.flush();
        return search.checks();
    }
}
