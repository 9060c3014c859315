package dev.hitbox.io.coco;

import dev.hitbox.io.FileOptions;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.JsonHead;
import dev.hitbox.io.ReadContext;
import dev.hitbox.io.ShapeSource;
import dev.hitbox.io.coco.AnnotationReader.Geometry;
import dev.hitbox.io.json.JsonDocument;
import dev.hitbox.io.shape.ShapeSink;
import dev.hitbox.option.Option;
import dev.hitbox.option.ValueType.Choice;
import java.util.List;
import java.util.stream.Stream;

/** A COCO instances file, or a detector's list of results. */
public final class CocoSource implements ShapeSource {
    static final Option<Geometry> GEOMETRY = new Option<>(
            "geometry",
            Choice.of(Geometry.class),
            Geometry.BBOX,
            "For COCO: which of an annotation's geometries is its shape.");

    @Override
    public String description() {
        return "COCO";
    }

    @Override
    public List<Option<?>> options() {
        return Stream.<Option<?>>concat(FileOptions.TAGS.stream(), Stream.of(GEOMETRY))
                .toList();
    }

    /** The annotations may come megabytes after the images. */
    @Override
    public boolean recognises(InputFile file) {
        JsonHead json = file.jsonHead();
        return json.isList()
                ? json.hasAny("image_id", "category_id", "bbox", "segmentation")
                : json.hasAny("annotations", "images", "categories", "licenses");
    }

    @Override
    public void read(InputFile file, ReadContext context, ShapeSink sink) {
        JsonDocument.read(file, context.budget(), in -> {
            new AnnotationReader(file, context, in, sink).readDocument();
            return sink;
        });
    }
}
