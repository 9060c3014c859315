package dev.hitbox.io.tiled;

import static java.util.Objects.requireNonNull;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.Quote;
import dev.hitbox.geometry.Vec;
import dev.hitbox.io.FileOptions;
import dev.hitbox.option.Option;
import dev.hitbox.option.Options;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A layer, with what it inherits from the groups around it.
 *
 * @param offset in screen pixels, with those of its groups
 */
record Layer(Element element, Vec offset, boolean selected, boolean solid) {
    private static final Set<String> TAGS = Set.of("layer", "objectgroup", "imagelayer", "group");

    /** The layers that the options select, in the order of the file. A group's name stands for all in it. */
    static List<Layer> select(Element map, Options options, Budget budget) {
        Set<String> all = new Layer(map, Vec.ZERO, false, false)
                .descendants(Set.of(), Set.of())
                .map(Layer::name)
                .collect(Collectors.toCollection(LinkedHashSet::new));
        var names = new LayerNames(all, budget);
        Set<String> selected = names.resolve(FileOptions.LAYERS, options);
        Set<String> solid = names.resolve(TiledSource.SOLID_LAYERS, options);
        return new Layer(map, Vec.ZERO, selected.isEmpty(), false)
                .descendants(selected, solid)
                .filter(layer -> layer.selected && !layer.element.is("group"))
                .toList();
    }

    private Stream<Layer> descendants(Set<String> selectedNames, Set<String> solidNames) {
        return element.children().stream()
                .filter(child -> TAGS.contains(child.tag()))
                .map(child -> new Layer(
                        child,
                        offset.plus(child.vector("offsetx", "offsety")),
                        selected || selectedNames.contains(child.string("name")),
                        solid || solidNames.contains(child.string("name"))))
                .flatMap(layer -> Stream.concat(Stream.of(layer), layer.descendants(selectedNames, solidNames)));
    }

    String name() {
        return element.string("name");
    }

    /**
     * Resolves a comma-separated list against a map's layer names, which may themselves hold commas or outer spaces. This
     * is word segmentation by dynamic programming, and it prefers to read a comma as a separator.
     */
    private static final class LayerNames {
        private final Set<String> names;
        private final Map<String, List<String>> byStrippedName;
        private final long maxPieces;
        private final Budget budget;

        LayerNames(Set<String> names, Budget budget) {
            this.names = names;
            this.budget = budget;
            byStrippedName = names.stream().collect(Collectors.groupingBy(String::strip));
            maxPieces = 1
                    + names.stream()
                            .mapToLong(
                                    name -> name.chars().filter(c -> c == ',').count())
                            .max()
                            .orElse(0);
        }

        Set<String> resolve(Option<String> option, Options options) {
            String list = options.get(option, "");
            budget.reserve(64L * list.length());
            List<String> pieces = List.of(list.split(",", -1));
            // For each number of pieces that can be read as names, where the last of those names starts.
            var starts = new int[pieces.size() + 1];
            Arrays.fill(starts, 1, starts.length, -1);
            int furthest = 0;
            for (int end = 1; end <= pieces.size(); end++) {
                for (int start = furthest; start >= Math.max(0, end - maxPieces) && starts[end] < 0; start--) {
                    if (starts[start] >= 0 && match(pieces.subList(start, end)) != null) {
                        starts[end] = start;
                        furthest = end;
                    }
                    budget.spend(1);
                }
            }
            if (furthest < pieces.size()) {
                throw option.fault("The map has no layer "
                        + Quote.of(pieces.get(furthest).strip()) + ". Its layers are " + Quote.all(names) + ".");
            }
            var chosen = new HashSet<String>();
            for (int end = furthest; end > 0; end = starts[end]) {
                chosen.addAll(requireNonNull(match(pieces.subList(starts[end], end))));
            }
            return chosen;
        }

        /** The layers that these pieces name together: none if they are blank, and null if the name is unknown. */
        private @Nullable List<String> match(List<String> pieces) {
            String text = String.join(",", pieces);
            budget.spend(text.length());
            String name = text.strip();
            if (name.isEmpty()) {
                return List.of();
            }
            boolean quoted = name.length() >= 2 && name.startsWith("\"") && name.endsWith("\"");
            return Stream.of(name, quoted ? name.substring(1, name.length() - 1) : text)
                    .filter(names::contains)
                    .findFirst()
                    .map(List::of)
                    .orElse(byStrippedName.get(name));
        }
    }
}
