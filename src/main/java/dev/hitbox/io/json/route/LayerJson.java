package dev.hitbox.io.json.route;

import dev.hitbox.io.json.JsonField;
import dev.hitbox.io.json.JsonIn;
import dev.hitbox.io.json.JsonRequest;
import java.util.LinkedHashSet;
import java.util.Set;

/** The fields that name layers. */
final class LayerJson {
    private LayerJson() {}

    /** An optional list of the names of layers. */
    static JsonField<Set<String>> names(String field, JsonRequest request) {
        JsonIn in = request.in();
        return JsonField.optional(field, () -> {
            var layers = new LinkedHashSet<>(in.list(JsonIn.BYTES_PER_NAME, in::name));
            request.nameLayers(layers);
            return layers;
        });
    }
}
