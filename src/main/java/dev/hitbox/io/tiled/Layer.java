package dev.hitbox.io.tiled;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.geometry.Vec;
import dev.hitbox.io.tiled.document.Element;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * A layer, with what it inherits from the groups around it.
 *
 * @param offset in pixels, with those of its groups
 */
record Layer(Element element, Vec offset, boolean selected, boolean solid) {
    private static final Set<String> TAGS = Set.of("layer", "objectgroup", "imagelayer", "group");

    /** The layers that the options pick, in the order of the file. */
    static List<Layer> select(Element map, TiledOptions options) {
        var all = new ArrayList<Layer>();
        new Layer(map, Vec.ZERO, options.layers().isEmpty(), false).collect(options, all);
        var names = new LinkedHashSet<>(all.stream().map(Layer::name).toList());
        requireKnown("layers", options.layers(), names);
        requireKnown("solidLayers", options.solidLayers(), names);
        return all.stream()
                .filter(layer -> layer.selected && !layer.element.is("group"))
                .toList();
    }

    private void collect(TiledOptions options, List<Layer> all) {
        for (Element child : element.children()) {
            if (TAGS.contains(child.tag())) {
                String name = child.string("name");
                var layer = new Layer(
                        child,
                        offset.plus(new Vec(child.number("offsetx"), child.number("offsety"))),
                        selected || options.layers().contains(name),
                        solid || options.solidLayers().contains(name));
                all.add(layer);
                layer.collect(options, all);
            }
        }
    }

    private static void requireKnown(String option, List<String> wanted, Set<String> names) {
        for (String name : wanted) {
            if (!names.contains(name)) {
                throw InvalidInputException.at(
                        "/" + option,
                        "The map has no layer " + Quote.of(name) + ". Its layers are " + Quote.all(names) + ".");
            }
        }
    }

    String name() {
        return element.string("name");
    }
}
