package dev.hitbox.io;

import static java.util.stream.Collectors.joining;

import dev.hitbox.error.Quote;
import dev.hitbox.scene.LayerPairs;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A map's layers in which most tiles have no collision shape. Many maps mark walls by their layer alone, and others keep
 * scenery in the same way, so a caller who names such a layer must say which it is.
 */
public final class UndecidedLayers {
    private final Map<String, String> descriptions = new LinkedHashMap<>();

    public void add(String layer, String description) {
        descriptions.put(layer, description);
    }

    /** Why a request that names these layers is refused; null if it is not. */
    public @Nullable String doubt(Set<String> named) {
        List<String> layers = descriptions.keySet().stream()
                .filter(layer -> named.contains(layer) || named.contains(LayerPairs.ANY))
                .limit(Quote.MAX_ITEMS)
                .toList();
        if (layers.isEmpty()) {
            return null;
        }
        return "Most tiles have no collision shape in "
                + layers.stream().map(descriptions::get).collect(joining(", "))
                + ". Add solidLayers=" + layers.stream().map(Ambiguities::typed).collect(joining(","))
                + " if such tiles are solid, or an empty solidLayers= if they are scenery.";
    }
}
