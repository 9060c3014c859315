package dev.hitbox.io.geojson;

import dev.hitbox.io.FileOptions;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.JsonHead;
import dev.hitbox.io.ReadContext;
import dev.hitbox.io.ShapeSource;
import dev.hitbox.io.json.JsonDocument;
import dev.hitbox.io.shape.ShapeSink;
import dev.hitbox.option.Option;
import java.util.List;
import java.util.Set;

/** A GeoJSON collection, feature or bare geometry, or a list of features or geometries. */
public final class GeoJsonSource implements ShapeSource {
    private static final Set<String> TYPES = Set.of("FeatureCollection", "Feature", "GeometryCollection", "Topology");

    /** The members of a feature that do not say what it is. */
    private static final Set<String> FEATURE_KEYS = Set.of("bbox", "crs", "id", "properties");

    @Override
    public String description() {
        return "GeoJSON";
    }

    @Override
    public List<Option<?>> options() {
        return FileOptions.TAGS;
    }

    /**
     * A request may have the option {@code geometry}, so that key counts only in a list or beside properties. Long
     * properties may push the type and the geometry out of the head.
     */
    @Override
    public boolean recognises(InputFile file) {
        JsonHead json = file.jsonHead();
        return TYPES.contains(json.type())
                || json.hasAny("features", "coordinates", "geometries")
                || (json.isCut() && json.hasAny("properties") && FEATURE_KEYS.containsAll(json.keys()))
                || (json.hasAny("geometry")
                        && (json.isList()
                                || json.hasAny("properties")
                                || json.keys().size() == 1));
    }

    @Override
    public void read(InputFile file, ReadContext context, ShapeSink sink) {
        JsonDocument.read(file, context.budget(), in -> {
            new FeatureReader(file, context, in, sink).readDocument();
            return sink;
        });
    }
}
