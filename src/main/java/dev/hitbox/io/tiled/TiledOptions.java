package dev.hitbox.io.tiled;

import dev.hitbox.io.Option;
import dev.hitbox.io.Options;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The options for reading a map. The name of a group stands for all the layers in it.
 *
 * @param layers the layers to read; all if empty
 * @param solidLayers the layers in which a tile without collision shapes gives its rectangle
 */
public record TiledOptions(List<String> layers, List<String> solidLayers) {
    public static final TiledOptions NONE = new TiledOptions(List.of(), List.of());

    public static TiledOptions of(Options options) {
        return new TiledOptions(names(options.text(Option.LAYERS)), names(options.text(Option.SOLID_LAYERS)));
    }

    private static List<String> names(@Nullable String commaSeparated) {
        return Stream.ofNullable(commaSeparated)
                .flatMap(text -> Stream.of(text.split(",")))
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .toList();
    }
}
