package dev.hitbox.web.openapi;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;

/** The YAML files of the API's description, merged into one tree. */
final class OpenApiFiles {
    /** In the order of the routes in Swagger UI. A file may use the anchors of those before it. */
    private static final List<String> NAMES = List.of(
            "anchors",
            "api",
            "shapes",
            "overlap",
            "pairs",
            "suppress",
            "separate",
            "raycast",
            "nearest",
            "move",
            "paths",
            "simulation",
            "import",
            "scenes");

    private OpenApiFiles() {}

    /** Read as the items of one list, so that they share anchors, and by SnakeYAML, since Swagger's reader has none. */
    static Map<Object, Object> merged() {
        String yaml = NAMES.stream()
                .map(name -> "-\n"
                        + OpenApiDocument.resource("openapi/" + name + ".yaml").indent(2))
                .collect(Collectors.joining());
        var options = new LoaderOptions();
        options.setMaxAliasesForCollections(Integer.MAX_VALUE);
        List<Map<?, ?>> files = new Yaml(new SafeConstructor(options)).load(yaml);
        Map<Object, Object> api = new LinkedHashMap<>();
        for (Map<?, ?> file : files) {
            api = merge(api, file);
        }
        api.remove("x-anchors");
        return api;
    }

    private static Map<Object, Object> merge(Map<?, ?> first, Map<?, ?> second) {
        var merged = new LinkedHashMap<Object, Object>(first);
        second.forEach((key, value) -> {
            if (value instanceof Map<?, ?> members) {
                merged.put(key, merge(first.get(key) instanceof Map<?, ?> before ? before : Map.of(), members));
            } else {
                merged.put(key, value);
            }
        });
        return merged;
    }
}
