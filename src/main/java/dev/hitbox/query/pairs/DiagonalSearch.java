package dev.hitbox.query.pairs;

import dev.hitbox.broadphase.bvh.ObbTree;
import dev.hitbox.budget.Budget;
import dev.hitbox.query.pairs.FilterPartitions.Partition;
import dev.hitbox.scene.Diagonals;
import dev.hitbox.scene.Scene;
import org.jspecify.annotations.Nullable;

/** Finds a partition's candidates that involve a slender diagonal shape, through an {@link ObbTree} of those. */
final class DiagonalSearch {
    private final PairsQuery query;
    private final double reach;
    private final Budget budget;
    private long checks;

    /** Shapes within {@code reach} of each other are candidates. */
    DiagonalSearch(PairsQuery query, double reach, Budget budget) {
        this.query = query;
        this.reach = reach;
        this.budget = budget;
    }

    long checks() {
        return checks;
    }

    /** Returns what is left for the ordinary broad phase, which is the whole partition if it has few diagonals. */
    Partition run(Partition partition, Candidates candidates) {
        Diagonals first = Diagonals.among(query.shapes(), partition.first(), reach, budget);
        int[] firstOthers = first == null ? partition.first() : first.others();
        if (partition.isWithinOneList()) {
            if (first != null) {
                search(first, query.shapes(), first, firstOthers, candidates);
            }
            return new Partition(firstOthers, null, partition.mixesLayers());
        }
        Diagonals second = Diagonals.among(query.second(), partition.partners(), reach, budget);
        int[] secondOthers = second == null ? partition.partners() : second.others();
        if (first != null) {
            search(first, query.second(), second, secondOthers, candidates);
        }
        if (second != null) {
            search(second, query.shapes(), null, firstOthers, (b, a) -> candidates.add(a, b));
        }
        return new Partition(firstOthers, secondOthers, partition.mixesLayers());
    }

    /** Searches a tree of some diagonals with each of a scene's diagonals, which may be the same, and its other rows. */
    @SuppressWarnings("ReferenceEquality")
    private void search(
            Diagonals indexed, Scene scene, @Nullable Diagonals probes, int[] others, Candidates candidates) {
        checks += budget.scoped(own -> {
            var tree = new ObbTree(indexed.capsules(), own);
            long tests = 0;
            for (int k = 0; probes != null && k < probes.rows().length; k++) {
                int row = probes.rows()[k];
                int end = probes == indexed ? k : Integer.MAX_VALUE;
                tests += tree.overlapping(probes.capsules().get(k), own, member -> {
                    if (member < end) {
                        candidates.add(indexed.rows()[member], row);
                    }
                });
            }
            for (int row : others) {
                tests +=
                        tree.overlapping(scene.bounds(row), own, member -> candidates.add(indexed.rows()[member], row));
            }
            return tests;
        });
    }
}
