package dev.hitbox.io.tiled;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Vec;
import dev.hitbox.io.tiled.document.Element;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A layer, with what it inherits from the groups around it.
 *
 * @param offset in screen pixels, with those of its groups
 */
record Layer(Element element, Vec offset, boolean selected, boolean solid) {
    private static final Set<String> TAGS = Set.of("layer", "objectgroup", "imagelayer", "group");

    /** The layers that the options select, in the order of the file. */
    static List<Layer> select(Element map, TiledOptions options, Budget budget) {
        Set<String> all = new Layer(map, Vec.ZERO, false, false)
                .descendants(Set.of(), Set.of())
                .map(Layer::name)
                .collect(Collectors.toCollection(LinkedHashSet::new));
        var names = new LayerNames(all, budget);
        Set<String> selected = names.resolve("layers", options.layers());
        return new Layer(map, Vec.ZERO, selected.isEmpty(), false)
                .descendants(
                        selected, names.resolve("solidLayers", Objects.requireNonNullElse(options.solidLayers(), "")))
                .filter(layer -> layer.selected && !layer.element.is("group"))
                .toList();
    }

    private Stream<Layer> descendants(Set<String> selectedNames, Set<String> solidNames) {
        return element.children().stream()
                .filter(child -> TAGS.contains(child.tag()))
                .map(child -> new Layer(
                        child,
                        offset.plus(new Vec(child.number("offsetx"), child.number("offsety"))),
                        selected || selectedNames.contains(child.string("name")),
                        solid || solidNames.contains(child.string("name"))))
                .flatMap(layer -> Stream.concat(Stream.of(layer), layer.descendants(selectedNames, solidNames)));
    }

    String name() {
        return element.string("name");
    }
}
