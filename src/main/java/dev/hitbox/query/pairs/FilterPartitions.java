package dev.hitbox.query.pairs;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Reservation;
import dev.hitbox.scene.DictionaryColumn;
import dev.hitbox.scene.Groups;
import dev.hitbox.scene.LayerPairs;
import dev.hitbox.scene.Scene;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Collision filtering ahead of the broad phase: splits a pairs query into the searches that its groups and layers
 * allow, so that shapes that may not meet are never compared. Within a group, each layer is searched once against all
 * the smaller layers that it meets.
 */
final class FilterPartitions {
    /** Rules so dense that a shape would be in more searches than this filter one search's candidates instead. */
    private static final int MAX_SEARCHES_PER_SHAPE = 32;

    private static final int BYTES_PER_LAYER = 320;
    private static final int[] NONE = {};

    /**
     * Rows of the first list, to search against rows of the second or, if those are null, among themselves.
     *
     * @param mixesLayers whether it brings together layers that may not meet
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Partition(int[] first, int @Nullable [] second, boolean mixesLayers) {
        boolean isWithinOneList() {
            return second == null;
        }

        int[] partners() {
            return second == null ? first : second;
        }

        int size() {
            return first.length + (second == null ? 0 : second.length);
        }
    }

    /** Some rows of each list. With one list, the second are none. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Rows(int[] first, int[] second) {
        static Rows of(List<Rows> some) {
            return some.size() == 1 ? some.get(0) : new Rows(joined(some, Rows::first), joined(some, Rows::second));
        }

        private static int[] joined(List<Rows> some, Function<Rows, int[]> list) {
            return some.stream().map(list).flatMapToInt(Arrays::stream).toArray();
        }

        int size() {
            return first.length + second.length;
        }
    }

    /** A layer's rows, and those of the layers that it is to be searched against. */
    private record Step(Rows own, boolean meetsItself, List<Rows> partners) {
        long cost() {
            return own.size() + partners.stream().mapToLong(Rows::size).sum();
        }
    }

    private final PairsQuery query;
    private final LayerPairs rules;
    private final List<Rows> groups = new ArrayList<>();
    private long possiblePairs;

    FilterPartitions(PairsQuery query, Budget budget) {
        this.query = query;
        this.rules = query.layerPairs();
        DictionaryColumn names = query.shapes().groups();
        Scene against = query.against();
        int[][] firsts = names.rowsByCode(budget);
        int[][] seconds = against == null ? firsts : against.groups().rowsByCode(budget);
        for (int group = 0; group < firsts.length; group++) {
            int match = against == null || query.meetsAsWholes()
                    ? group
                    : against.groups().codeOf(names.name(group));
            if (match != DictionaryColumn.ABSENT) {
                long size = firsts[group].length;
                possiblePairs += against == null ? size * (size - 1) / 2 : size * seconds[match].length;
                budget.reserve(32);
                groups.add(new Rows(firsts[group], against == null ? NONE : seconds[match]));
            }
        }
    }

    /** The number of groups that both lists have. */
    int groups() {
        return groups.size();
    }

    /** What a double loop over each group would test. */
    long possiblePairs() {
        return possiblePairs;
    }

    /** Visits the partitions of a range of the groups. */
    void forEach(int from, int to, Budget budget, Consumer<Partition> visitor) {
        for (Rows all : groups.subList(from, to)) {
            budget.spend(64L + all.size());
            var group = new Rows(
                    Groups.withoutEmpty(query.shapes(), all.first), Groups.withoutEmpty(query.second(), all.second));
            if (rules.allowsAll()) {
                within(group, false, visitor);
            } else {
                try (var held = budget.hold(0)) {
                    byLayer(group, layersOf(group, held, budget), budget, visitor);
                }
            }
        }
    }

    private void byLayer(Rows group, Map<String, Rows> layers, Budget budget, Consumer<Partition> visitor) {
        List<Step> steps = plan(layers, budget);
        if (steps.stream().mapToLong(Step::cost).sum() > (long) MAX_SEARCHES_PER_SHAPE * group.size()) {
            within(group, true, visitor);
        } else {
            for (Step step : steps) {
                if (step.meetsItself) {
                    within(step.own, false, visitor);
                }
                if (!step.partners.isEmpty()) {
                    between(step.own, Rows.of(step.partners), visitor);
                }
            }
        }
    }

    /** First the layers that meet all, as one; then the others, largest first. */
    private List<Step> plan(Map<String, Rows> layers, Budget budget) {
        var universal = new ArrayList<Rows>();
        var left = new LinkedHashMap<String, Rows>();
        layers.entrySet().stream()
                .sorted(Comparator.comparingInt(layer -> -layer.getValue().size()))
                .forEach(layer -> {
                    if (rules.meetsAll(layer.getKey())) {
                        universal.add(layer.getValue());
                    } else {
                        left.put(layer.getKey(), layer.getValue());
                    }
                });
        var steps = new ArrayList<Step>();
        if (!universal.isEmpty()) {
            steps.add(new Step(Rows.of(universal), true, List.copyOf(left.values())));
        }
        for (String layer : List.copyOf(left.keySet())) {
            Rows own = Objects.requireNonNull(left.remove(layer));
            Set<String> named = rules.partnersOf(layer);
            budget.spend(16L + 8L * Math.min(named.size(), left.size()));
            Stream<String> partners = named.size() < left.size()
                    ? named.stream().filter(left::containsKey)
                    : left.keySet().stream().filter(named::contains);
            steps.add(
                    new Step(own, named.contains(layer), partners.map(left::get).toList()));
        }
        return steps;
    }

    private Map<String, Rows> layersOf(Rows group, Reservation held, Budget budget) {
        var layers = new LinkedHashMap<String, Rows>();
        Groups.forEachLayer(query.shapes(), group.first, budget, (layer, rows) -> {
            held.add(BYTES_PER_LAYER);
            layers.put(layer, new Rows(rows, NONE));
        });
        Groups.forEachLayer(query.second(), group.second, budget, (layer, rows) -> {
            Rows known = layers.get(layer);
            held.add(known == null ? BYTES_PER_LAYER : 0);
            layers.put(layer, new Rows(known == null ? NONE : known.first, rows));
        });
        return layers;
    }

    private void within(Rows rows, boolean mixesLayers, Consumer<Partition> visitor) {
        visit(rows.first, query.against() == null ? null : rows.second, mixesLayers, visitor);
    }

    private void between(Rows some, Rows others, Consumer<Partition> visitor) {
        if (query.against() == null) {
            visit(some.first, others.first, false, visitor);
        } else {
            visit(some.first, others.second, false, visitor);
            visit(others.first, some.second, false, visitor);
        }
    }

    private static void visit(int[] first, int @Nullable [] second, boolean mixesLayers, Consumer<Partition> visitor) {
        if (first.length > 0 && (second == null || second.length > 0)) {
            visitor.accept(new Partition(first, second, mixesLayers));
        }
    }
}
