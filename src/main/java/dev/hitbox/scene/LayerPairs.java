package dev.hitbox.scene;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.error.Warnings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A collision filter: which layers meet, in either order. */
public final class LayerPairs {
    /** Stands for every layer. */
    public static final String ANY = "*";

    public static final LayerPairs ALL = of(List.of(Map.entry(ANY, ANY)));

    /** Each layer meets only itself. */
    public static final LayerPairs SAME = new LayerPairs(Map.of(), true);

    private final Map<String, Set<String>> partners;

    private final boolean ownLayerOnly;
    private final boolean allowsAll;

    private LayerPairs(Map<String, Set<String>> partners, boolean ownLayerOnly) {
        this.partners = partners;
        this.allowsAll = meetsAll(ANY);
        this.ownLayerOnly = ownLayerOnly;
    }

    public static LayerPairs of(List<Map.Entry<String, String>> pairs) {
        var partners = new LinkedHashMap<String, Set<String>>();
        for (var pair : pairs) {
            partners.computeIfAbsent(pair.getKey(), unused -> new LinkedHashSet<>())
                    .add(pair.getValue());
            partners.computeIfAbsent(pair.getValue(), unused -> new LinkedHashSet<>())
                    .add(pair.getKey());
        }
        return new LayerPairs(partners, false);
    }

    /** From the text form: {@code bullet:enemy,player:*}, or {@code same}. */
    static LayerPairs parse(String text) {
        if (text.strip().equalsIgnoreCase("same")) {
            return SAME;
        }
        var pairs = new ArrayList<Map.Entry<String, String>>();
        for (String pair : text.split(",", -1)) {
            String[] layers = pair.split(":", -1);
            if (layers.length != 2 || layers[0].isBlank() || layers[1].isBlank()) {
                throw InvalidInputException.of(Quote.of(pair)
                        + " is not a pair of layers. Write them as bullet:enemy,player:*, or give the word same.");
            }
            pairs.add(Map.entry(layers[0].strip(), layers[1].strip()));
        }
        return of(pairs);
    }

    /** The layers that its rules name, with {@link #ANY} if one does; none by default. */
    public List<String> named() {
        return equals(ALL) ? List.of() : List.copyOf(partners.keySet());
    }

    public boolean allowsAll() {
        return allowsAll;
    }

    public boolean allows(String a, String b) {
        return allowsAll || (ownLayerOnly ? a.equals(b) : partnersOf(a).contains(b) || meetsAll(a) || meetsAll(b));
    }

    /** Whether a rule pairs this layer with {@code *}. */
    public boolean meetsAll(String layer) {
        return partners.getOrDefault(ANY, Set.of()).contains(layer);
    }

    /** The layers that this one meets, beside those that {@linkplain #meetsAll meet all}. */
    public Set<String> partnersOf(String layer) {
        return ownLayerOnly ? Set.of(layer) : partners.getOrDefault(layer, Set.of());
    }

    /** Every layer that this one meets, once, unless it {@linkplain #meetsAll meets all}. */
    public Stream<String> metBy(String layer) {
        return Stream.concat(partnersOf(layer).stream(), partners.getOrDefault(ANY, Set.of()).stream())
                .distinct();
    }

    /** Two files that name their classes differently would otherwise just give no pairs. */
    public void checkShared(Set<String> first, Set<String> second, Budget budget, Warnings warnings) {
        if (ownLayerOnly) {
            Spellings.requireAlike("layer", first, second, budget);
        }
        if (ownLayerOnly
                && !first.isEmpty()
                && !second.isEmpty()
                && first.stream().noneMatch(second::contains)) {
            warnings.add("No layer is in both lists, so with layerPairs=same nothing was compared. One has "
                    + Quote.all(first) + ", and the other " + Quote.all(second) + ".");
        }
    }

    public void warnOfUnused(Set<String> layersInUse, Warnings warnings) {
        for (String layer : named()) {
            if (!layer.equals(ANY) && !layersInUse.contains(layer)) {
                warnings.add(unused(layer, layersInUse));
            }
        }
    }

    /** The warning of a layer that a request names and no shape has. */
    public static String unused(String layer, Set<String> layersInUse) {
        String known = layersInUse.isEmpty() ? "" : " The shapes have: " + Quote.all(layersInUse) + ".";
        return "No shape has the layer " + Quote.of(layer) + "; layers are case-sensitive." + known;
    }
}
