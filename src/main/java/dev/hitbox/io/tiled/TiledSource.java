package dev.hitbox.io.tiled;

import dev.hitbox.io.InputFile;
import dev.hitbox.io.JsonHead;
import dev.hitbox.io.ReadContext;
import dev.hitbox.io.ShapeSource;
import dev.hitbox.io.shape.ShapeSink;
import dev.hitbox.option.Option;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A Tiled map in TMX or JSON, with the tilesets and templates that it names. */
public final class TiledSource implements ShapeSource {
    private static final Set<String> TYPES = Set.of("map", "tileset", "template");

    @Override
    public String description() {
        return "Tiled maps";
    }

    @Override
    public List<Option<?>> options() {
        return TiledOptions.OPTIONS;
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
        TiledShapes.read(files, TiledOptions.of(context), context.budget(), context.warnings(), sink::add);
    }
}
