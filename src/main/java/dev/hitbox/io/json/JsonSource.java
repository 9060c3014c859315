package dev.hitbox.io.json;

import dev.hitbox.io.InputFile;
import dev.hitbox.io.JsonHead;
import dev.hitbox.io.ReadContext;
import dev.hitbox.io.ShapeSource;
import dev.hitbox.io.shape.ShapeSchema;
import dev.hitbox.io.shape.ShapeSink;
import dev.hitbox.option.Option;
import dev.hitbox.value.Names;
import java.util.List;

/** Shapes in the API's own JSON: a bare list, or an object with {@code shapes}, such as an import's answer. */
public final class JsonSource implements ShapeSource {
    private static final Names<String> LISTS = Names.of(List.of("shapes", "against"), List::of);

    @Override
    public String description() {
        return "JSON";
    }

    @Override
    public List<Option<?>> options() {
        return List.of();
    }

    @Override
    public boolean recognises(InputFile file) {
        JsonHead json = file.jsonHead();
        return json.isList()
                ? ShapeSchema.TYPES.find(json.type()) != null && !json.hasAny("coordinates")
                : json.keys().stream().anyMatch(key -> LISTS.find(key) != null);
    }

    @Override
    public void read(InputFile file, ReadContext context, ShapeSink sink) {
        JsonRequest.readShapes(file, context, sink);
    }
}
