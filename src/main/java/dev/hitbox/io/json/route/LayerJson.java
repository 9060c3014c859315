package dev.hitbox.io.json.route;

import dev.hitbox.io.json.JsonField;
import dev.hitbox.io.json.JsonIn;
import dev.hitbox.io.json.JsonRequest;
import dev.hitbox.io.option.Option;
import dev.hitbox.io.option.Options;
import dev.hitbox.scene.LayerPairs;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The fields that name layers. */
final class LayerJson {
    private LayerJson() {}

    /** As a list of pairs, or in the text form of the query string. Combine it with {@link Options#layerPairs}. */
    static JsonField<LayerPairs> pairs(JsonRequest request) {
        JsonIn in = request.in();
        return JsonField.optional(Option.LAYER_PAIRS.label(), () -> {
            if (!in.isList()) {
                request.options().putFromBody(Option.LAYER_PAIRS, in.text(), in.pointer());
                return LayerPairs.ALL;
            }
            return LayerPairs.of(in.list(2 * JsonIn.BYTES_PER_NAME, () -> {
                List<String> layers = in.pair("two layers, such as [\"bullet\", \"enemy\"]", in::name);
                request.options().nameLayers(layers);
                return Map.entry(layers.get(0), layers.get(1));
            }));
        });
    }

    /** An optional list of the names of layers. */
    static JsonField<Set<String>> names(String field, JsonRequest request) {
        JsonIn in = request.in();
        return JsonField.optional(field, () -> {
            var layers = new LinkedHashSet<>(in.list(JsonIn.BYTES_PER_NAME, in::name));
            request.options().nameLayers(layers);
            return layers;
        });
    }
}
