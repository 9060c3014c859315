package dev.hitbox.query.pairs;

import dev.hitbox.budget.Budget;
import dev.hitbox.scene.DictionaryColumn;
import dev.hitbox.scene.Scene;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Collision filtering ahead of the broad phase: splits a pairs query into the searches that its groups and layers
 * allow, so that shapes that may not meet are never compared.
 */
final class FilterPartitions {
    /** Each layer is searched against each other, so beyond this many it is cheaper to search once and filter. */
    private static final int MAX_PARTITIONED_LAYERS = 12;

    private final PairsQuery query;
    private final Budget budget;

    /** One layer of each kind: each that the rules name, and one of the rest. Empty if layers are not kept apart. */
    private final List<String> kinds;

    /** Receives rows of the first list to search against rows of the second, or among themselves if that is null. */
    @FunctionalInterface
    interface Search {
        void run(int[] first, int @Nullable [] second);
    }

    FilterPartitions(PairsQuery query, Budget budget) {
        this.query = query;
        this.budget = budget;
        List<String> all = query.layerPairs().allowsAll() ? List.of() : kindsOfLayer();
        this.kinds = all.size() <= MAX_PARTITIONED_LAYERS ? all : List.of();
    }

    Set<String> layersInUse() {
        var layers = new LinkedHashSet<>(query.shapes().layerNames());
        layers.addAll(query.second().layerNames());
        return layers;
    }

    private List<String> kindsOfLayer() {
        Set<String> layers = layersInUse();
        var found = new ArrayList<String>();
        layers.stream().filter(query.layerPairs()::names).forEach(found::add);
        layers.stream()
                .filter(layer -> !query.layerPairs().names(layer))
                .findFirst()
                .ifPresent(found::add);
        return found;
    }

    /** Whether the searches bring together layers that may not meet. */
    boolean mixesLayers() {
        return kinds.isEmpty() && !query.layerPairs().allowsAll();
    }

    /** Runs every search, and returns the number of pairs within groups. */
    long forEach(Search search) {
        DictionaryColumn groups = query.shapes().groups();
        int[][] firsts = groups.rowsByCode(budget);
        Scene against = query.against();
        int[][] seconds = against == null ? firsts : against.groups().rowsByCode(budget);
        long possible = 0;
        for (int group = 0; group < firsts.length; group++) {
            long size = firsts[group].length;
            int match = query.second().groups().codeOf(groups.name(group));
            if (match != DictionaryColumn.ABSENT) {
                possible += against == null ? size * (size - 1) / 2 : size * seconds[match].length;
                searchGroup(firsts[group], seconds[match], search);
            }
        }
        return possible;
    }

    private void searchGroup(int[] first, int[] second, Search search) {
        boolean oneList = query.against() == null;
        budget.spend(64L + first.length + second.length);
        if (kinds.isEmpty()) {
            search.run(first, oneList ? null : second);
            return;
        }
        int[][] firsts = byKind(query.shapes(), first);
        int[][] seconds = oneList ? firsts : byKind(query.second(), second);
        for (int p = 0; p < kinds.size(); p++) {
            for (int q = oneList ? p : 0; q < kinds.size(); q++) {
                if (firsts[p].length > 0
                        && seconds[q].length > 0
                        && query.layerPairs().allows(kinds.get(p), kinds.get(q))) {
                    search.run(firsts[p], oneList && p == q ? null : seconds[q]);
                }
            }
        }
    }

    private int[][] byKind(Scene scene, int[] rows) {
        var split = new int[kinds.size()][];
        Arrays.setAll(
                split,
                kind -> Arrays.stream(rows)
                        .filter(row -> kindOf(scene.layer(row)) == kind)
                        .toArray());
        return split;
    }

    private int kindOf(String layer) {
        return query.layerPairs().names(layer) ? kinds.indexOf(layer) : kinds.size() - 1;
    }
}
