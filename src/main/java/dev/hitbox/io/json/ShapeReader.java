package dev.hitbox.io.json;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.LimitException;
import dev.hitbox.error.Violation;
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
import dev.hitbox.io.value.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads shapes, whose keys may come in any order, and leaves their outlines unchecked. One serves a whole request. */
final class ShapeReader {
    private static final String IGNORE_HINT = " To drop such keys, set ignoreUnknown; to keep them, put them in data.";

    private static final String ONLY_COMPOUNDS =
            "Only a compound has parts, in one list, and its parts are of other types.";
    private static final String SCORE = "score";
    private static final String PARTS = "parts";
    private static final Names<String> KEYS = Names.of(
            Stream.concat(ShapeField.NAMES.labels().stream(), Stream.of(SCORE, PARTS))
                    .toList(),
            List::of);

    private static final int PLACEMENT = ShapeField.X.bit() | ShapeField.Y.bit() | ShapeField.ANGLE_DEGREES.bit();

    private final JsonIn in;
    private final Warnings warnings;
    private final VertexBuffer vertices;
    private final boolean readsParts;
    private final UnknownKeys unknownKeys;
    private final ShapeBuilder builder;

    // The shape being read. The sets are of Field bits.
    private @Nullable ShapeType type;
    private @Nullable String id;
    private @Nullable String layer;
    private @Nullable String group;
    private @Nullable String data;
    private @Nullable String unknownKey;
    private double score;
    private int seen;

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
        this.builder = new ShapeBuilder(in.budget());
    }

    TaggedShape read() {
        in.requireObject("a shape such as {\"type\": \"circle\", \"x\": 0, \"y\": 0, \"radius\": 1}");
        builder.clear();
        type = null;
        id = layer = group = data = unknownKey = null;
        score = Tags.NO_SCORE;
        parts = null;
        seen = 0;
        if (!readsParts) {
            vertices.startShape();
        }
        for (String key = in.nextKey(); key != null; key = in.nextKey()) {
            ShapeField field = ShapeField.NAMES.find(key);
            if (field == null) {
                readOther(key);
            } else {
                read(field);
            }
        }
        return new TaggedShape(build(), new Tags(id, layer, group, data, score));
    }

    private void read(ShapeField field) {
        if ((seen & field.bit()) != 0) {
            throw in.duplicate(field.label());
        }
        seen |= field.bit();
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
        String known = KEYS.find(key);
        if (known != null && in.isNull()) {
            return;
        }
        if (SCORE.equals(known) && Double.isNaN(score)) {
            readScore(key);
        } else if (PARTS.equals(known)
                && parts == null
                && !readsParts
                && (type == null || type == ShapeType.COMPOUND)) {
            readParts();
        } else {
            skipUnknown(key);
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
        int depth = in.parser().currentToken().isStructStart() ? in.depth() - 1 : in.depth();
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

    private void skipUnknown(String key) {
        if (!ShapeField.isVagueAngle(key)) {
            unknownKey = key;
            skipKey(key, KEYS);
        } else if (!in.isNull()) {
            throw in.fault(ShapeField.VAGUE_ANGLE);
        }
    }

    private void skipKey(String key, Names<?> known) {
        unknownKeys.add(key, () -> Violation.at(in.pointer(), advice(key, known)));
        in.skip();
    }

    private static String advice(String key, Names<?> known) {
        String folded = Names.fold(key);
        if (known.find(key) != null) {
            return folded.equals(PARTS) ? ONLY_COMPOUNDS : folded + " is given twice. Keep one.";
        }
        return folded.equals("velocity") || folded.equals("mass")
                ? "A shape has no " + folded + ". In a simulation, put it beside the body's shape; elsewhere, in data."
                : known.unknown(key, "key") + IGNORE_HINT;
    }

    private Points ring() {
        Consumer<String> unknownAxis = key -> skipKey(key, JsonIn.AXES);
        withinVertexLimit(() -> in.elements(() -> {
            Vec vertex = in.vector(unknownAxis);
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
            unknownKeys.add(PARTS, () -> Violation.at(in.pointer() + "/" + PARTS, ONLY_COMPOUNDS + IGNORE_HINT));
        }
        ShapeSchema exact = type == null ? null : ShapeSchema.exactly(type, builder.given());
        ShapeSchema schema = exact != null ? exact : chooseSchema();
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
            throw InvalidInputException.at(in.pointer() + "/" + PARTS, "parts is missing. Give a list of shapes.");
        }
        ShapeField.in(builder.given() & ~PLACEMENT).forEach(field -> noteUnused(field, "Type compound"));
        List<Shape> given = parts.get();
        return in.placed(() -> builder.compound(given));
    }

    private ShapeSchema chooseSchema() {
        if (type == null) {
            throw lacking(ShapeField.TYPE, "Give one of: " + String.join(", ", ShapeSchema.TYPES.labels()) + ".");
        }
        List<ShapeSchema> schemas = ShapeSchema.of(type);
        List<ShapeSchema> complete = schemas.stream()
                .filter(schema -> schema.isCompleteIn(builder.given()))
                .toList();
        if (complete.isEmpty()) {
            throw incomplete(schemas);
        }
        if (complete.size() > 1) {
            String ways = complete.stream().map(ShapeSchema::describe).collect(Collectors.joining(", and by "));
            throw in.fault("The shape is described twice: by " + ways + ". Keep one.");
        }
        ShapeSchema schema = complete.get(0);
        ShapeField.in(builder.given() & ~schema.allowed())
                .forEach(field -> noteUnused(field, "Type " + schema.type().label() + " with " + schema.describe()));
        return schema;
    }

    private InvalidInputException incomplete(List<ShapeSchema> schemas) {
        ShapeSchema nearest = schemas.stream()
                .min(Comparator.comparingInt(schema -> Integer.bitCount(schema.required() & ~builder.given())))
                .orElseThrow();
        ShapeField missing =
                ShapeField.in(nearest.required() & ~builder.given()).get(0);
        return lacking(
                missing, "Type " + nearest.type().label() + " needs " + ShapeSchema.describeAll(nearest.type()) + ".");
    }

    private InvalidInputException lacking(ShapeField field, String advice) {
        String state = (seen & field.bit()) == 0 ? " is missing. " : " is null. ";
        String typo = unknownKey == null ? "" : " " + KEYS.unknown(unknownKey, "key");
        return InvalidInputException.at(in.pointer() + "/" + field.label(), field.label() + state + advice + typo);
    }

    private void noteUnused(ShapeField field, String shape) {
        if (field == ShapeField.ANGLE_DEGREES) {
            throw InvalidInputException.at(in.pointer() + "/" + field.label(), ShapeField.VAGUE_ANGLE);
        }
        unknownKeys.add(
                field.label(),
                () -> Violation.at(
                        in.pointer() + "/" + field.label(), shape + " takes no " + field.label() + "." + IGNORE_HINT));
    }
}
