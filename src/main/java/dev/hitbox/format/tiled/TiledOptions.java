package dev.hitbox.format.tiled;

import java.util.List;

/**
 * What a caller wants of a map. The name of a group stands for all the layers in it.
 *
 * @param layers the layers to read; all if empty
 * @param solidLayers the layers in which a tile without collision shapes gives its rectangle
 */
public record TiledOptions(List<String> layers, List<String> solidLayers) {
    public static final TiledOptions NONE = new TiledOptions(List.of(), List.of());
}
