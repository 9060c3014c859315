package dev.hitbox.io.tiled;

import dev.hitbox.io.FileOptions;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.JsonHead;
import dev.hitbox.io.ReadContext;
import dev.hitbox.io.ShapeSource;
import dev.hitbox.io.UndecidedLayers;
import dev.hitbox.io.shape.ShapeSink;
import dev.hitbox.option.Option;
import dev.hitbox.option.ValueType.Flag;
import dev.hitbox.option.ValueType.Text;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A Tiled map in TMX or JSON, with the tilesets and templates that it names. */
public final class TiledSource implements ShapeSource {
    static final Option<String> SOLID_LAYERS = new Option<>(
            "solidLayers",
            Text.NAME,
            "For a Tiled map: the layers, with commas between, where a tile without collision shapes is solid. Needed,"
                    + " if only empty, when the request names a layer in which most tiles have none.");

    static final Option<Boolean> MERGE = new Option<>(
            "merge",
            new Flag(),
            false,
            "For a Tiled map: unite each tile layer's touching rectangles and polygons into polygons.");

    static final Set<String> TYPES = Set.of("map", "tileset", "template");

    @Override
    public String description() {
        return "Tiled maps";
    }

    @Override
    public List<Option<?>> options() {
        return List.of(FileOptions.LAYERS, SOLID_LAYERS, MERGE);
    }

    /** Tiled sorts its keys, so a large map shows only those up to {@code layers}. */
    @Override
    public boolean recognises(InputFile file) {
        JsonHead json = file.jsonHead();
        boolean hasMapKeys = json.hasAny("layers", "tilesets", "orientation", "tilewidth", "properties");
        return file.kind() == InputFile.Kind.XML || (!json.isList() && (TYPES.contains(json.type()) || hasMapKeys));
    }

    @Override
    public boolean hasCompanions() {
        return true;
    }

    @Override
    public void read(InputFile file, ReadContext context, ShapeSink sink) {
        Iterable<InputFile> files = () -> Stream.concat(
                        Stream.of(file), context.companions().stream().map(Supplier::get))
                .iterator();
        UndecidedLayers undecided = TiledShapes.read(
                files, context.options(), context.namedLayers(), context.budget(), context.warnings(), sink::add);
        context.declarations().add(undecided);
    }
}
