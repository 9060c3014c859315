package dev.hitbox.io.registry;

import dev.hitbox.io.ShapeSource;
import dev.hitbox.io.ShapeSourceRegistry;
import dev.hitbox.io.arrow.ArrowSource;
import dev.hitbox.io.coco.CocoSource;
import dev.hitbox.io.csv.CsvSource;
import dev.hitbox.io.geojson.GeoJsonSource;
import dev.hitbox.io.json.JsonSource;
import dev.hitbox.io.tiled.TiledSource;
import java.util.List;

/** The input formats. */
public final class ShapeSources {
    private static final ShapeSource JSON = new JsonSource();

    public static final ShapeSourceRegistry REGISTRY = ShapeSourceRegistry.of(
            List.of(new ArrowSource(), new CsvSource(), JSON, new GeoJsonSource(), new CocoSource(), new TiledSource()),
            JSON);

    private ShapeSources() {}
}
