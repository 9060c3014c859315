package dev.hitbox.io.json;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.LimitException;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.ShapeType;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.io.shape.ShapeBuilder;
import dev.hitbox.io.shape.ShapeField;
import dev.hitbox.io.shape.ShapeSchema;
import dev.hitbox.io.shape.VertexBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads shapes, whose keys may come in any order, and leaves their outlines unchecked. One serves a whole request. */
final class ShapeReader {

    private static final int PLACEMENT = ShapeField.X.bit() | ShapeField.Y.bit() | ShapeField.ANGLE_DEGREES.bit();

    private final JsonIn in;
    private final Warnings warnings;
    private final VertexBuffer vertices;
    private final boolean readsParts;
    private final UnknownKeys unknownKeys;
    private final ShapeKeys keys;
    private final ShapeBuilder builder;
    private @Nullable ShapeReader inner;

    // The shape being read.
    private @Nullable ShapeType type;
    private @Nullable String id;
    private @Nullable String layer;
    private @Nullable String group;
    private @Nullable String data;

    private double score;

    /** Gives the parts, or throws their fault, which counts only if the shape turns out to be a compound. */
    private @Nullable Supplier<List<Shape>> parts;

    ShapeReader(JsonIn in, UnknownKeys unknownKeys, Warnings warnings) {
        this(in, unknownKeys, warnings, new VertexBuffer(in.budget()), false);
    }

    private ShapeReader(
            JsonIn in, UnknownKeys unknownKeys, Warnings warnings, VertexBuffer vertices, boolean readsParts) {
        this.warnings = warnings;
        this.vertices = vertices;
        this.readsParts = readsParts;
        this.in = in;
        this.unknownKeys = unknownKeys;
        this.keys = new ShapeKeys(in, unknownKeys);
        this.builder = new ShapeBuilder(in.budget());
    }

    TaggedShape read() {
        in.requireObject("a shape such as {\"type\": \"circle\", \"x\": 0, \"y\": 0, \"radius\": 1}");
        builder.clear();
        type = null;
        id = layer = group = data = null;
        score = Tags.NO_SCORE;
        parts = null;
        BodyAsShape body = null;
        keys.startShape();
        if (!readsParts) {
            vertices.startShape();
        }
        for (String key = in.nextKey(); key != null; key = in.nextKey()) {
            ShapeField field = ShapeField.NAMES.find(key);
            if (field != null) {
                read(field);
            } else if (type == null && !readsParts && BodyAsShape.KEYS.contains(key)) {
                body = body == null ? new BodyAsShape(in, () -> inner().read()) : body;
                keys.deferUnknown(key);
                body.read(key);
            } else {
                readOther(key);
            }
        }
        TaggedShape placed =
                body == null || type != null ? null : body.placed(builder.orZero(ShapeField.ANGLE_DEGREES));
        if (placed != null) {
            return placed;
        }
        keys.noteDeferred();
        return new TaggedShape(build(), new Tags(id, layer, group, data, score));
    }

    /** The reader of a body's shape. */
    private ShapeReader inner() {
        if (inner == null) {
            inner = new ShapeReader(in, unknownKeys, warnings, vertices, false);
        }
        return inner;
    }

    private void read(ShapeField field) {
        keys.add(field);
        if (in.isNull()) {
            return;
        }
        switch (field) {
            case TYPE -> type = type(in.text());
            case ID -> id = in.text();
            case LAYER -> layer = in.text();
            case GROUP -> group = in.text();
            case DATA -> data = JsonText.read(in);
            case POINTS -> builder.setPoints(ring());
            case HOLES -> builder.setHoles(holes());
            default -> builder.set(field, in.number());
        }
    }

    private ShapeType type(String name) {
        ShapeType known = ShapeSchema.TYPES.find(name);
        if (known == null) {
            throw in.fault(ShapeSchema.TYPES.unknown(name, "shape type"));
        }
        return known;
    }

    /** These keys count only where they make sense, since requests may have other values under them to be ignored. */
    private void readOther(String key) {
        String known = ShapeKeys.NAMES.find(key);
        if (known != null && in.isNull()) {
            return;
        }
        if (ShapeKeys.SCORE.equals(known) && Double.isNaN(score)) {
            readScore(key);
        } else if (ShapeKeys.PARTS.equals(known)
                && parts == null
                && !readsParts
                && (type == null || type == ShapeType.COMPOUND)) {
            readParts();
        } else {
            keys.skipUnknown(key);
        }
    }

    private void readScore(String key) {
        try {
            score = in.number(-Double.MAX_VALUE, Double.MAX_VALUE) + 0.0;
        } catch (InvalidInputException e) {
            unknownKeys.add(key, () -> e.violations().get(0));
            in.skip();
        }
    }

    private void readParts() {
        int depth = in.depthAfterValue();
        var reader = new ShapeReader(in, unknownKeys, warnings, vertices, true);
        var read = new ArrayList<Shape>();
        try {
            in.elements(() -> read.add(reader.readPart()));
            parts = () -> read;
        } catch (InvalidInputException e) {
            in.skipTo(depth);
            parts = () -> {
                throw e;
            };
        } finally {
            in.budget()
                    .release(read.stream()
                            .mapToLong(part -> TaggedShape.of(part).bytes())
                            .sum());
        }
    }

    private Shape readPart() {
        TaggedShape part = read();
        if (!part.tags().equals(Tags.NONE)) {
            warnings.add("A part's id, layer, group, score and data are not kept. Put them on its compound.");
        }
        if ((builder.given() & ShapeField.POINTS.bit()) == 0) {
            withinVertexLimit(() -> vertices.count(part.shape().vertexCount()));
        }
        in.budget().reserve(TaggedShape.of(part.shape()).bytes());
        return part.shape();
    }

    private Points ring() {
        Consumer<String> unknownAxis = keys::skipUnknownAxis;
        withinVertexLimit(() -> in.elements(() -> {
            Vec vertex = GeometryJson.vector(in, unknownAxis);
            vertices.add(vertex.x(), vertex.y());
        }));
        return vertices.takeRing();
    }

    private List<Points> holes() {
        var rings = new ArrayList<Points>();
        in.elements(() -> rings.add(ring()));
        return rings;
    }

    private void withinVertexLimit(Runnable reading) {
        try {
            reading.run();
        } catch (LimitException e) {
            throw e.at(in.pointer());
        }
    }

    private Shape build() {
        if (type == ShapeType.COMPOUND) {
            return compound();
        }
        if (parts != null) {
            keys.noteUnusedParts();
        }
        ShapeSchema exact = type == null ? null : ShapeSchema.exactly(type, builder.given());
        ShapeSchema schema = exact != null ? exact : keys.chooseSchema(type, builder.given());
        try {
            return builder.build(schema);
        } catch (InvalidInputException e) {
            throw e.under(in.pointer());
        }
    }

    private Shape compound() {
        if (readsParts) {
            throw in.fault("A part cannot be a compound. List its parts among the others.");
        }
        if (parts == null) {
            throw InvalidInputException.at(in.pointer() + "/parts", "parts is missing. Give a list of shapes.");
        }
        ShapeField.in(builder.given() & ~PLACEMENT).forEach(field -> keys.noteUnused(field, "Type compound"));
        List<Shape> given = parts.get();
        return in.placed(() -> builder.compound(given));
    }
}
