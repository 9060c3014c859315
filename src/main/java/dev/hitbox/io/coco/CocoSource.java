package dev.hitbox.io.coco;

import dev.hitbox.budget.Reservation;
import dev.hitbox.error.Quote;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Obb;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.geometry.validity.FillRule;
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
import dev.hitbox.io.json.JsonText;
import dev.hitbox.io.shape.ShapeSchema;
import dev.hitbox.io.shape.ShapeSink;
import dev.hitbox.io.table.MappedProperties;
import dev.hitbox.io.table.Remedies;
import dev.hitbox.option.Option;
import dev.hitbox.option.ValueType.Choice;
import dev.hitbox.value.NumberText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonToken;

/** A COCO instances file, or a detector's list of results. */
public final class CocoSource implements ShapeSource {
    private enum Geometry {
        BBOX,
        SEGMENTATION,
        SEGMENTATION_OR_BBOX
    }

    private static final Option<Geometry> GEOMETRY = new Option<>(
            "geometry",
            Choice.of(Geometry.class),
            Geometry.BBOX,
            "For COCO: which of an annotation's geometries is its shape. Under `segmentation` an annotation that has only a box is refused.");

    @Override
    public String description() {
        return "COCO";
    }

    @Override
    public List<Option<?>> options() {
        return Stream.<Option<?>>concat(FileOptions.TAGS.stream(), Stream.of(GEOMETRY, MappedProperties.OPTION))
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
        JsonDocument.read(file, context.budget(), in -> new AnnotationReader(file, context, in, sink).readDocument());
    }

    /** Reads the annotations of one document, each as a shape in the group of its image and the layer of its category. */
    private static final class AnnotationReader {

        private static final String CROWD = "crowd";

        private static final int BYTES_PER_WAITING = 256;

        private final InputFile file;
        private final ReadContext context;
        private final MappedProperties mapped;
        private final JsonIn in;
        private final boolean namesLayers;
        private final Geometry wanted;
        private final Properties properties;
        private final Segmentation segmentation;
        private final Locator locator;
        private final FeatureQueue queue;

        private final Catalog images;
        private final Catalog categories;

        /** Annotations that wait for names, since the images and categories may come after them. */
        private final List<Annotation> waiting = new ArrayList<>();

        private final Reservation held;
        private boolean listed;
        private boolean lacksOutline;
        private long count;

        /** Whether a bbox so far would be another box as corners, and whether anything shows that they are not. */
        private boolean cornersDiffer;

        private boolean bySize;

        private record Annotation(
                long index,
                Shape shape,
                boolean isMask,
                Tags tags,
                @Nullable String image,
                @Nullable String category) {
            long bytes() {
                return BYTES_PER_WAITING
                        + new TaggedShape(shape, tags).bytes()
                        + Tags.bytes(image)
                        + Tags.bytes(category);
            }
        }

        AnnotationReader(InputFile file, ReadContext context, JsonIn in, ShapeSink sink) {
            this.file = file;
            this.context = context;
            this.mapped = new MappedProperties(file, context, ShapeSchema.BOX);
            this.in = in;
            this.bySize = !in.isList() || mapped.maps("bbox");
            this.held = in.budget().hold(0);
            this.namesLayers = context.options().has(FileOptions.LAYER_COLUMN);
            this.images = new Catalog(Catalog.Kind.IMAGE, context);
            this.categories = new Catalog(Catalog.Kind.CATEGORY, context);
            this.wanted = context.options().get(GEOMETRY);
            this.properties = new Properties(file, in, context, sink, "category_id", "image_id");
            this.segmentation = new Segmentation(in);
            String list = in.isList() ? "/" : "/annotations/";
            this.locator = Locator.byPointer(index -> list + index);
            // COCO's own tools fill each ring by the even-odd rule.
            this.queue = new FeatureQueue(file, context, locator, Cells.ABSENT, sink, FillRule.EVEN_ODD);
        }

        /** Returns the number of annotations. */
        long readDocument() {
            if (in.isList()) {
                readList();
            } else {
                in.members(key -> {
                    switch (key) {
                        case "annotations" -> readList();
                        case "images" -> images.read(in, properties);
                        case "categories" -> categories.read(in, properties);
                        default -> in.skip();
                    }
                });
            }
            if (!listed) {
                throw in.fault(
                        "This looks like COCO, but has no annotations. Send an instances file or a list of results.");
            }
            images.checkIds();
            categories.checkIds();
            for (Annotation annotation : waiting) {
                held.add(-annotation.bytes());
                in.recovering(() -> enqueue(annotation));
            }
            in.recovering(queue::finish);
            in.throwIfAnyFault();
            properties.finish();
            if (cornersDiffer && !bySize) {
                context.ambiguities().add(file, Remedies.ofBox("bbox", "bbox", context.options()));
            }
            return count;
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
            double[] box = null;
            String mode = null;
            double degrees = 0;
            String image = null;
            String category = null;
            boolean isFeature = false;
            for (String key = in.nextKey(); key != null; key = in.nextKey()) {
                switch (key) {
                    case "bbox" -> box = readBox();
                    case "segmentation" -> {
                        bySize = true;
                        if (wanted == Geometry.BBOX && box != null) {
                            in.skip();
                        } else {
                            segmentation.read();
                        }
                    }
                    case "attributes" -> degrees = readRotation(key);
                    default -> {
                        isFeature |= key.equals("geometry") && in.isObject();
                        bySize |= key.equals("image_id") || key.equals("category_id");
                        image = key.equals("image_id") ? Properties.scalar(in) : image;
                        category = key.equals("category_id") ? Properties.scalar(in) : category;
                        mode = key.equals("bbox_mode") ? Properties.scalar(in) : mode;
                        mapped.see(key, in);
                        properties.read(key);
                    }
                }
            }
            bySize |= degrees != 0;
            double angle = mapped.take(box != null && wanted == Geometry.BBOX);
            if (isFeature && image == null && category == null) {
                throw in.fault(
                        "This has a geometry, as a GeoJSON feature has, in a file that begins like COCO. Put the features in a FeatureCollection.");
            }
            var annotation = new Annotation(
                    index,
                    shapeOf(box == null ? null : boxOf(box, mode), Double.isNaN(angle) ? degrees : angle),
                    segmentation.isMask(),
                    properties.tags(null),
                    image,
                    category);
            if (images.isByName() || categories.isByName()) {
                held.add(annotation.bytes());
                waiting.add(annotation);
            } else {
                enqueue(annotation);
            }
        }

        private void enqueue(Annotation annotation) {
            Tags own = annotation.tags;
            String place = locator.describe(annotation.index);
            String group = context.group(images.tag(own.group(), annotation.image, place));
            String layer = categories.tag(own.layer(), annotation.category, place);
            var tags = new Tags(own.id(), layer, group, own.data(), own.score());
            if (own.crowdOf() != null) {
                tags = new Tags(
                        own.id(), namesLayers ? layer : CROWD, group, own.data(), own.score(), tags.layerOrDefault());
            }
            if (annotation.isMask) {
                queue.addValid(annotation.index, annotation.shape, tags);
            } else {
                queue.add(annotation.index, annotation.shape, tags);
            }
        }

        /** The mode is Detectron2's, which numbers or names its layouts. */
        private Aabb boxOf(double[] n, @Nullable String mode) {
            boolean corners = mode == null ? mapped.maps("corners") : mode.equals("0") || mode.endsWith("XYXY_ABS");
            if (mode != null && !corners && !mode.equals("1") && !mode.endsWith("XYWH_ABS")) {
                throw in.fault(
                        "The bbox_mode " + Quote.of(mode) + " is not read. Convert the boxes to XYXY_ABS or XYWH_ABS.");
            }
            if (corners) {
                return Aabb.ofSize(n[0], n[1], n[2] - n[0], n[3] - n[1]);
            }
            cornersDiffer |= mode == null && (n[0] != 0 || n[1] != 0);
            bySize |= n[2] < n[0] || n[3] < n[1];
            return Aabb.ofSize(n[0], n[1], n[2], n[3]);
        }

        /** A mask gives its box, but a box is no mask: it stands in only if the caller says so. */
        private Shape shapeOf(@Nullable Aabb box, double degrees) {
            if (box == null || (wanted != Geometry.BBOX && !segmentation.isMissing())) {
                return wanted == Geometry.BBOX ? segmentation.box() : segmentation.outline();
            }
            if (wanted == Geometry.SEGMENTATION && !lacksOutline) {
                lacksOutline = true;
                context.ambiguities()
                        .add(
                                file,
                                "The annotation " + in.pointer()
                                        + " has no segmentation. Add geometry=segmentationOrBbox to let its box stand in, or geometry=bbox to compare only boxes.");
            }
            Vec center = box.bounds().center();
            return degrees % 360 == 0 ? box : new Obb(center.x(), center.y(), box.width(), box.height(), degrees);
        }

        /** CVAT gives a turned box as it was before turning, with its degrees from +x toward +y among the attributes. */
        private double readRotation(String key) {
            if (!in.isObject()) {
                properties.read(key);
                return 0;
            }
            var attributes = new LinkedHashMap<String, String>();
            double degrees = 0;
            Reservation members = in.budget().hold(0);
            for (String name = in.nextKey(); name != null; name = in.nextKey()) {
                String text = name.equals("rotation") ? Properties.scalar(in) : null;
                if (text != null && !Double.isNaN(NumberText.parseOrNaN(text.toCharArray(), 0, text.length(), '.'))) {
                    degrees = in.number();
                }
                if (properties.isKept(key)) {
                    String value = JsonText.read(in);
                    members.add(Tags.bytes(name) + Tags.bytes(value));
                    attributes.put(name, value);
                } else {
                    in.skip();
                }
            }
            if (properties.isKept(key)) {
                properties.keep(key, JsonText.object(attributes));
                members.close();
            }
            return degrees;
        }

        /** Null for null or an empty list. */
        private double @Nullable [] readBox() {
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
            return size == 0 ? null : numbers;
        }
    }
}
