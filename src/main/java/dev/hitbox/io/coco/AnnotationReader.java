package dev.hitbox.io.coco;

import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.ReadContext;
import dev.hitbox.io.feature.FeatureQueue;
import dev.hitbox.io.feature.FileWarnings;
import dev.hitbox.io.feature.Locator;
import dev.hitbox.io.feature.Properties;
import dev.hitbox.io.json.JsonIn;
import dev.hitbox.io.option.Option;
import dev.hitbox.io.shape.ShapeSink;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonToken;

/** Reads the annotations of one document, each as a shape in the group of its image and the layer of its category. */
final class AnnotationReader {
    /** The option {@code geometry}. */
    enum Geometry {
        BBOX,
        SEGMENTATION
    }

    private static final String CROWD = "crowd";

    private final JsonIn in;
    private final Geometry wanted;
    private final Properties properties;
    private final Segmentation segmentation;
    private final Locator locator;
    private final FeatureQueue queue;
    private final FileWarnings warnings;
    private final Tally masks = new Tally();
    private final Tally withoutOutline = new Tally();
    private boolean listed;
    private long count;

    /** The annotations that a warning is about. */
    private final class Tally {
        private long first;
        private long total;

        void add(long index) {
            first = total++ == 0 ? index : first;
        }

        void warn(String what) {
            if (total > 0) {
                warnings.add("The box stands in for " + what + " in " + total
                        + (total == 1 ? " annotation: " : " annotations, the first of which is ")
                        + locator.name().apply(first) + ".");
            }
        }
    }

    AnnotationReader(InputFile file, ReadContext context, JsonIn in, ShapeSink sink) {
        this.in = in;
        this.wanted = context.options().choice(Option.GEOMETRY, Geometry.BBOX);
        this.properties = new Properties(in, context, sink.keepsData(), "category_id", "image_id");
        this.segmentation = new Segmentation(in);
        String list = in.isList() ? "/" : "/annotations/";
        this.locator = Locator.byPointer(index -> list + index);
        this.queue = new FeatureQueue(file, context, locator, sink);
        this.warnings = new FileWarnings(file, context.warnings());
    }

    void readDocument() {
        if (in.isList()) {
            readList();
        } else {
            in.members(key -> {
                if (key.equals("annotations")) {
                    readList();
                } else {
                    in.skip();
                }
            });
        }
        if (!listed) {
            throw in.fault(
                    "This looks like COCO, but has no annotations. Send an instances file or a list of results.");
        }
        in.recovering(in.depth(), queue::finish);
        in.throwIfAnyFault();
        properties.finish(warnings);
        masks.warn("a run-length mask");
        withoutOutline.warn("a missing segmentation");
    }

    private void readList() {
        if (listed) {
            throw in.duplicate("annotations");
        }
        listed = true;
        in.each(() -> readAnnotation(count++));
    }

    private void readAnnotation(long index) {
        in.requireObject("an annotation");
        properties.startRecord();
        segmentation.clear();
        Aabb box = null;
        boolean crowd = false;
        for (String key = in.nextKey(); key != null; key = in.nextKey()) {
            switch (key) {
                case "bbox" -> box = readBox();
                case "segmentation" -> {
                    if (wanted == Geometry.BBOX && box != null) {
                        in.skip();
                    } else {
                        segmentation.read();
                    }
                }
                case "iscrowd" -> {
                    String flag = Properties.scalar(in);
                    crowd = "1".equals(flag) || "true".equals(flag);
                    properties.read(key);
                }
                default -> properties.read(key);
            }
        }
        queue.add(index, shapeOf(box, index), properties.tags(null, crowd ? CROWD : null));
    }

    /** Either geometry stands in for the other where that is missing, as in COCO's own tools. */
    private Shape shapeOf(@Nullable Aabb box, long index) {
        if (wanted == Geometry.BBOX) {
            return box != null ? box : segmentation.box();
        }
        Shape outline = segmentation.outline();
        if (!outline.isEmpty()) {
            return outline;
        }
        Shape substitute = box != null ? box : segmentation.box();
        if (!substitute.isEmpty()) {
            (segmentation.isMask() ? masks : withoutOutline).add(index);
        }
        return substitute;
    }

    /** Null for null or an empty list. */
    private @Nullable Aabb readBox() {
        if (in.isNull()) {
            return null;
        }
        if (!in.isList()) {
            throw in.expected("[x, y, width, height]");
        }
        var numbers = new double[4];
        int size = 0;
        for (; in.parser().nextToken() != JsonToken.END_ARRAY; size++) {
            if (size == numbers.length) {
                throw in.fault(
                        "A bbox is four numbers, [x, y, width, height]. For turned boxes, send a CSV with angleDegrees.");
            }
            numbers[size] = in.number() + 0.0;
        }
        if (size != 0 && size != numbers.length) {
            throw in.fault("A bbox is four numbers, [x, y, width, height], but this has " + size + ".");
        }
        return size == 0 ? null : Aabb.ofSize(numbers[0], numbers[1], numbers[2], numbers[3]);
    }
}
