package dev.hitbox.scene;

import dev.hitbox.error.Quote;
import dev.hitbox.error.Warnings;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A collision filter: which layers meet, in either order. */
public final class LayerPairs {
    /** Stands for every layer. */
    private static final String ANY = "*";

    public static final LayerPairs ALL = of(List.of(Map.entry(ANY, ANY)));

    private final Map<String, Set<String>> partners = new LinkedHashMap<>();

    private LayerPairs() {}

    public static LayerPairs of(List<Map.Entry<String, String>> pairs) {
        var rules = new LayerPairs();
        for (var pair : pairs) {
            rules.partners
                    .computeIfAbsent(pair.getKey(), unused -> new LinkedHashSet<>())
                    .add(pair.getValue());
            rules.partners
                    .computeIfAbsent(pair.getValue(), unused -> new LinkedHashSet<>())
                    .add(pair.getKey());
        }
        return rules;
    }

    public boolean allowsAll() {
        return partnersOf(ANY).contains(ANY);
    }

    public boolean allows(String a, String b) {
        Set<String> ofAny = partnersOf(ANY);
        return partnersOf(a).contains(b) || ofAny.contains(a) || ofAny.contains(b) || ofAny.contains(ANY);
    }

    public void warnOfUnused(Set<String> layersInUse, Warnings warnings) {
        for (String layer : partners.keySet()) {
            if (!layer.equals(ANY) && !layersInUse.contains(layer)) {
                warnings.add(unused(layer, layersInUse));
            }
        }
    }

    static String unused(String layer, Set<String> layersInUse) {
        String known = layersInUse.isEmpty() ? "" : " The shapes have: " + Quote.all(layersInUse) + ".";
        return "No shape has the layer " + Quote.of(layer) + "; layers are case-sensitive." + known;
    }

    /** Layers that no rule names all behave alike. */
    public boolean names(String layer) {
        return partners.containsKey(layer);
    }

    private Set<String> partnersOf(String layer) {
        return partners.getOrDefault(layer, Set.of());
    }
}
