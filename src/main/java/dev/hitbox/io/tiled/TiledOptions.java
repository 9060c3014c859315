package dev.hitbox.io.tiled;

import dev.hitbox.io.FileOptions;
import dev.hitbox.io.ReadContext;
import dev.hitbox.io.shape.InvalidOutlines;
import dev.hitbox.option.Option;
import dev.hitbox.option.Options;
import dev.hitbox.option.ValueType.Flag;
import dev.hitbox.option.ValueType.Text;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The options for reading a map. Layers are listed with commas, and a group's name stands for all the layers in it.
 *
 * @param layers the layers to read; all if blank
 * @param solidLayers the layers in which a tile without collision shapes is solid; null if the request does not say
 * @param merge whether to unite each tile layer's rectangles and polygons
 * @param invalid null to repair a polygon that crosses itself, and to take one that has no area as a line
 * @param namedLayers the layers that the request names in its filters
 */
public record TiledOptions(
        String layers,
        @Nullable String solidLayers,
        boolean merge,
        InvalidOutlines.@Nullable Policy invalid,
        Set<String> namedLayers) {
    private static final Option<String> SOLID_LAYERS = new Option<>(
            "solidLayers",
            Text.NAME,
            "For a Tiled map: the layers, with commas between, where a tile without collision shapes is solid. Needed,"
                    + " if only empty, when the request names a layer in which most tiles have none.");

    private static final Option<Boolean> MERGE = new Option<>(
            "merge",
            new Flag(),
            false,
            "For a Tiled map: unite each tile layer's touching rectangles and polygons into polygons.");

    static final List<Option<?>> OPTIONS = List.of(FileOptions.LAYERS, SOLID_LAYERS, MERGE);

    public static final TiledOptions NONE = new TiledOptions("", null, false, null, Set.of());

    static TiledOptions of(ReadContext context) {
        Options options = context.options();
        return new TiledOptions(
                options.get(FileOptions.LAYERS, ""),
                options.find(SOLID_LAYERS),
                options.get(MERGE),
                options.find(InvalidOutlines.OPTION),
                context.namedLayers());
    }
}
