package dev.hitbox.io.json;

import dev.hitbox.budget.RequestContext;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.io.FileOptions;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.JsonHead;
import dev.hitbox.io.ReadContext;
import dev.hitbox.io.RequestInput;
import dev.hitbox.io.ShapeSource;
import dev.hitbox.io.ShapeSourceRegistry;
import dev.hitbox.io.shape.ShapeSchema;
import dev.hitbox.io.shape.ShapeSink;
import dev.hitbox.option.Option;
import dev.hitbox.option.Options;
import dev.hitbox.value.Names;
import java.util.List;
import java.util.function.Predicate;

/** Shapes in the API's own JSON: a bare list, or an object with {@code shapes}, such as an import's answer. */
public final class JsonSource implements ShapeSource {
    private static final Names<String> LISTS = Names.of(List.of("shapes", "against", "obstacles", "movers"), List::of);

    /** A file's own fields cannot be further files. */
    private static final ShapeSourceRegistry NO_FILES = ShapeSourceRegistry.of(List.of(), new JsonSource());

    @Override
    public String description() {
        return "JSON";
    }

    @Override
    public List<Option<?>> options() {
        return List.of();
    }

    /** Shapes have no columns but the one that every file has. */
    @Override
    public boolean takes(Option<?> option, String value) {
        return value.equals(FileOptions.FILE_COLUMN)
                && List.of(FileOptions.ID_COLUMN, FileOptions.LAYER_COLUMN, FileOptions.GROUP_COLUMN)
                        .contains(option);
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
        Options options = context.options();
        String stem = file.stem();
        Predicate<Option<String>> isStem = option -> !stem.isEmpty() && takes(option, options.get(option, ""));
        boolean asId = isStem.test(FileOptions.ID_COLUMN);
        boolean asLayer = isStem.test(FileOptions.LAYER_COLUMN);
        boolean asGroup = isStem.test(FileOptions.GROUP_COLUMN);
        var input = new RequestInput(NO_FILES, options, new RequestContext(context.budget(), context.warnings()));
        input.setJson(file);
        JsonRequest.read(
                input,
                request -> request.readInto(shape -> {
                    Tags own = shape.tags();
                    String group = context.group(asGroup ? stem : own.group());
                    var tags = new Tags(
                            asId ? stem : own.id(), asLayer ? stem : own.layer(), group, own.data(), own.score());
                    sink.add(new TaggedShape(shape.shape(), tags));
                }));
    }
}
