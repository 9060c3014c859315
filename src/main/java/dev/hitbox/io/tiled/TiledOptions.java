package dev.hitbox.io.tiled;

import static java.util.Objects.requireNonNullElse;

import dev.hitbox.io.option.Option;
import dev.hitbox.io.option.Options;
import dev.hitbox.io.shape.InvalidOutlines;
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
    public static final TiledOptions NONE = new TiledOptions("", null, false, null, Set.of());

    static TiledOptions of(Options options) {
        return new TiledOptions(
                requireNonNullElse(options.text(Option.LAYERS), ""),
                options.text(Option.SOLID_LAYERS),
                options.flag(Option.MERGE),
                options.has(Option.INVALID) ? InvalidOutlines.Policy.of(options, InvalidOutlines.Policy.ERROR) : null,
                options.namedLayers());
    }
}
