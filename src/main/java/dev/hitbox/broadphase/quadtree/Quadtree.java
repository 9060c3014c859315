package dev.hitbox.broadphase.quadtree;

import dev.hitbox.broadphase.IndexRanges;
import dev.hitbox.broadphase.search.BroadPhaseAlgorithm;
import dev.hitbox.broadphase.search.BvhFallback;
import dev.hitbox.broadphase.search.Cell;
import dev.hitbox.broadphase.search.PairTester;
import dev.hitbox.broadphase.search.SearchContext;
import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import java.util.function.Consumer;

/**
 * A region quadtree that holds a box in every leaf it touches. It is searched depth first while it is built, so only
 * the {@link QuadtreeNode nodes} on one path exist at a time.
 */
public final class Quadtree implements BroadPhaseAlgorithm {
    /** Up to this many boxes, quantizing costs more than it saves. */
    private static final int BRUTE_FORCE_THRESHOLD = 48;

    /** The cost of subdividing a cell, in quantized tests per box. */
    private static final int SUBDIVISION_COST = 48;

    /** The cost of a {@link BvhFallback}, in quantized tests per box. */
    private static final int BVH_COST = 512;

    /** Nodes on a path, each several levels deep. The limit keeps memory in proportion to the boxes. */
    private static final int MAX_DEPTH = 6;

    static boolean isOverfull(Cell cell) {
        return cell.exceedsTestsPerBox(SUBDIVISION_COST);
    }

    @Override
    public void findPairs(SearchContext search, PairTester tester) {
        long bytes = (long) Integer.BYTES * search.size();
        tester.budget().reserve(bytes);
        if (search.size() <= BRUTE_FORCE_THRESHOLD) {
            tester.testAll(Cell.ofAll(search));
        } else {
            descend(search, Cell.ofAll(search), 1, tester);
        }
        tester.budget().release(bytes);
    }

    private static void descend(SearchContext search, Cell cell, int depth, PairTester tester) {
        var node = new QuadtreeNode(search, cell, tester.budget());
        tester.forEach(node.childCount(), cell.size() > IndexRanges.PARALLEL_THRESHOLD, (own, index) -> {
            Cell child = node.child(index);
            if (!isLeaf(node, child, depth)) {
                descend(search, child, depth + 1, own);
            } else if (child.exceedsTestsPerBox(BVH_COST)) {
                BvhFallback.findPairs(search, child, own);
            } else {
                own.testAll(child, node.keys());
            }
        });
        node.release();
    }

    private static boolean isLeaf(QuadtreeNode node, Cell child, int depth) {
        return !isOverfull(child) || node.childCount() == 1 || depth == MAX_DEPTH;
    }

    @Override
    public void listCells(SearchContext search, Budget budget, Consumer<Bounds> cells) {
        long bytes = (long) Integer.BYTES * search.size();
        budget.reserve(bytes);
        listCells(search, Cell.ofAll(search), search.boxes().union(0, search.size()), 1, budget, cells);
        budget.release(bytes);
    }

    private static void listCells(
            SearchContext search, Cell cell, Bounds region, int depth, Budget budget, Consumer<Bounds> cells) {
        var node = new QuadtreeNode(search, cell, budget);
        for (int index = 0; index < node.childCount(); index++) {
            Cell child = node.child(index);
            if (isLeaf(node, child, depth)) {
                cells.accept(node.region(index, region));
            } else {
                listCells(search, child, node.region(index, region), depth + 1, budget, cells);
            }
        }
        node.release();
    }
}
