package dev.hitbox.io.geojson;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.geometry.validity.FillRule;
import dev.hitbox.io.Declarations;
import dev.hitbox.io.FileOptions;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.JsonHead;
import dev.hitbox.io.ReadContext;
import dev.hitbox.io.ShapeSource;
import dev.hitbox.io.feature.Cells;
import dev.hitbox.io.feature.FeatureQueue;
import dev.hitbox.io.feature.Locator;
import dev.hitbox.io.feature.Properties;
import dev.hitbox.io.json.JsonDocument;
import dev.hitbox.io.json.JsonIn;
import dev.hitbox.io.shape.ShapeSchema;
import dev.hitbox.io.shape.ShapeSink;
import dev.hitbox.io.table.MappedProperties;
import dev.hitbox.option.Option;
import dev.hitbox.scene.Georeference;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A GeoJSON collection, feature or bare geometry, or a list or sequence (RFC 8142) of features or geometries. */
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
        return Stream.<Option<?>>concat(FileOptions.TAGS.stream(), Stream.of(MappedProperties.OPTION))
                .toList();
    }

    /** Long properties may push the type and the geometry out of the head. */
    @Override
    public boolean recognises(InputFile file) {
        JsonHead json = file.jsonHead();
        return TYPES.contains(json.type())
                || json.hasAny("features", "coordinates", "geometries", "geometry")
                || (json.isCut() && json.hasAny("properties") && FEATURE_KEYS.containsAll(json.keys()));
    }

    @Override
    public void read(InputFile file, ReadContext context, ShapeSink sink) {
        JsonDocument.read(file, context.budget(), in -> new FeatureReader(file, context, in, sink).readDocument());
    }

    /** Reads the features of one document. Keys come in any order, so an object is known by its members, not its type. */
    private static final class FeatureReader {
        private final JsonIn in;
        private final Declarations declarations;
        private final Properties properties;
        private final MappedProperties radius;
        private final GeometryReader geometries;
        private final FeatureQueue queue;

        /** The pointer to the list of features, once there is one. */
        private @Nullable String list;

        private long count;

        FeatureReader(InputFile file, ReadContext context, JsonIn in, ShapeSink sink) {
            this.in = in;
            this.declarations = context.declarations();
            this.properties = new Properties(file, in, context, sink, "layer", "group");
            this.radius = new MappedProperties(file, context, ShapeSchema.POINT);
            this.geometries = new GeometryReader(in);
            this.queue = new FeatureQueue(
                    file,
                    context,
                    Locator.byPointer(index -> list != null ? list + "/" + index : count > 1 ? "/" + index : ""),
                    Cells.ABSENT,
                    sink,
                    FillRule.NONZERO);
        }

        /** Returns the number of features. */
        long readDocument() {
            if (in.isList()) {
                readList();
            } else {
                TaggedShape first = readFeature(true);
                if (list == null) {
                    queue.add(count++, first.shape(), first.tags());
                }
                while (list == null && in.parser().nextToken() != null) {
                    // Each value of a sequence is a document of its own, so its pointers lack its number.
                    in.recovering(() -> readNext("/" + count));
                }
            }
            in.recovering(queue::finish);
            in.throwIfAnyFault();
            properties.finish();
            declarations.add(Georeference.GEOJSON);
            return count;
        }

        private void readList() {
            if (list != null) {
                throw in.duplicate("features");
            }
            list = in.pointer();
            in.each(() -> readNext(""));
        }

        private void readNext(String parent) {
            long index = count++;
            TaggedShape feature = InvalidInputException.under(parent, () -> readFeature(false));
            queue.add(index, feature.shape(), feature.tags());
        }

        /** A feature or a geometry or, at the top, a collection, which is itself the empty shape. */
        private TaggedShape readFeature(boolean top) {
            in.requireObject("a feature");
            properties.startRecord();
            radius.take(false);
            var bare = geometries.startShape();
            Shape geometry = null;
            String id = null;
            for (String key = in.nextKey(); key != null; key = in.nextKey()) {
                if (top && key.equals("features")) {
                    readList();
                } else if (key.equals("crs")) {
                    readCrs();
                } else if (top && list != null) {
                    in.skip();
                } else if (key.equals("geometry")) {
                    if (geometry != null) {
                        throw in.duplicate(key);
                    }
                    geometry = geometries.read();
                } else if (key.equals("properties")) {
                    readProperties();
                } else if (key.equals("id")) {
                    id = Properties.scalar(in);
                    in.skip();
                } else {
                    bare.read(key);
                }
            }
            if (top && list != null) {
                return TaggedShape.of(Compound.EMPTY);
            }
            Shape shape = geometry != null ? geometry : bare.isFeature() ? Compound.EMPTY : bare.build();
            double size = radius.take(shape instanceof Point);
            return new TaggedShape(in.placed(() -> MappedProperties.withRadius(shape, size)), properties.tags(id));
        }

        /** The member of GeoJSON 2008, which GDAL still writes. Its properties have a name or, in older files, an EPSG code. */
        private void readCrs() {
            if (!in.isObject()) {
                in.skip();
                return;
            }
            in.members(key -> {
                String value = Properties.scalar(in);
                if (value != null && (key.equals("name") || key.equals("code"))) {
                    declarations.add(Georeference.declared(key.equals("code") ? "EPSG:" + value : value));
                }
                readCrs();
            });
        }

        /** PHP writes an empty object as an empty list. */
        private void readProperties() {
            if (in.isNull() || in.isList()) {
                in.skip();
            } else {
                in.members(key -> {
                    radius.see(key, in);
                    properties.read(key);
                });
            }
        }
    }
}
