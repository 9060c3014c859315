package dev.hitbox.io.geojson;

import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.ReadContext;
import dev.hitbox.io.feature.FeatureQueue;
import dev.hitbox.io.feature.FileWarnings;
import dev.hitbox.io.feature.Locator;
import dev.hitbox.io.feature.Properties;
import dev.hitbox.io.json.JsonIn;
import dev.hitbox.io.shape.ShapeSink;
import org.jspecify.annotations.Nullable;

/** Reads the features of one document. Keys come in any order, so an object is known by its members, not its type. */
final class FeatureReader {
    private final JsonIn in;
    private final Properties properties;
    private final GeometryReader geometries;
    private final FeatureQueue queue;
    private final FileWarnings warnings;

    /** The pointer to the list of features, once there is one. */
    private @Nullable String list;

    private long count;

    FeatureReader(InputFile file, ReadContext context, JsonIn in, ShapeSink sink) {
        this.in = in;
        this.properties = new Properties(file, in, context, sink.keepsData(), "layer", "group");
        this.geometries = new GeometryReader(in);
        this.queue = new FeatureQueue(
                file, context, Locator.byPointer(index -> list == null ? "" : list + "/" + index), sink);
        this.warnings = new FileWarnings(file, context.warnings());
    }

    void readDocument() {
        if (in.isList()) {
            readList();
        } else {
            readObject(true);
        }
        in.recovering(in.depth(), queue::finish);
        in.throwIfAnyFault();
        properties.finish();
        queue.degrees().warn(true, warnings);
    }

    private void readList() {
        if (list != null) {
            throw in.duplicate("features");
        }
        list = in.pointer();
        in.each(() -> readObject(false));
    }

    /** A feature or a geometry or, at the top, a collection. */
    private void readObject(boolean top) {
        long index = top ? 0 : count++;
        in.requireObject("a feature");
        properties.startRecord();
        geometries.startShape();
        var bare = geometries.new Members();
        Shape geometry = null;
        String id = null;
        for (String key = in.nextKey(); key != null; key = in.nextKey()) {
            if (top && key.equals("features")) {
                readList();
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
        if (!top || list == null) {
            Shape shape = geometry != null ? geometry : bare.isFeature() ? Compound.EMPTY : bare.build();
            queue.add(index, shape, properties.tags(id, null));
        }
    }

    /** PHP writes an empty object as an empty list. */
    private void readProperties() {
        if (in.isNull() || in.isList()) {
            in.skip();
        } else {
            in.members(properties::read);
        }
    }
}
