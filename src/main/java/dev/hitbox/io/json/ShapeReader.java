package dev.hitbox.io.json;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.LimitException;
import dev.hitbox.error.Violation;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.ShapeType;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.io.Names;
import dev.hitbox.io.ShapeBuilder;
import dev.hitbox.io.ShapeField;
import dev.hitbox.io.ShapeSchema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads shapes, whose keys may come in any order. One reader serves a whole request. */
final class ShapeReader {
    private static final String IGNORE_HINT = " To drop such keys, set ignoreUnknown; to keep them, put them in data.";

    private final JsonIn in;
    private final UnknownKeys unknownKeys;
    private final ShapeBuilder builder;

    // The shape being read. The sets are of Field bits.
    private @Nullable ShapeType type;
    private @Nullable String id;
    private @Nullable String layer;
    private @Nullable String group;
    private @Nullable String data;
    private @Nullable String unknownKey;
    private int seen;
    private int vertices;

    ShapeReader(JsonIn in, UnknownKeys unknownKeys) {
        this.in = in;
        this.unknownKeys = unknownKeys;
        this.builder = new ShapeBuilder(in.budget());
    }

    TaggedShape read() {
        in.requireObject("a shape such as {\"type\": \"circle\", \"x\": 0, \"y\": 0, \"radius\": 1}");
        builder.clear();
        type = null;
        id = layer = group = data = unknownKey = null;
        seen = vertices = 0;
        for (String key = in.nextKey(); key != null; key = in.nextKey()) {
            ShapeField field = ShapeField.NAMES.find(key);
            if (field == null) {
                skipUnknown(key);
            } else {
                read(field);
            }
        }
        return new TaggedShape(build(), new Tags(id, layer, group, data));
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

    private void skipUnknown(String key) {
        if (!ShapeField.isVagueAngle(key)) {
            unknownKey = key;
            skipKey(key, ShapeField.NAMES);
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
        return folded.equals("velocity") || folded.equals("mass")
                ? "A shape has no " + folded + ". In a simulation, put it beside the body's shape; elsewhere, in data."
                : known.unknown(key, "key") + IGNORE_HINT;
    }

    private Points ring() {
        var points = new ArrayList<Vec>();
        in.elements(() -> {
            requireVerticesFit(++vertices);
            points.add(in.vector(key -> skipKey(key, JsonIn.AXES)));
        });
        return Points.of(points);
    }

    private List<Points> holes() {
        var rings = new ArrayList<Points>();
        in.elements(() -> {
            rings.add(ring());
            requireVerticesFit(rings.size());
        });
        return rings;
    }

    private void requireVerticesFit(int count) {
        try {
            in.budget().requireVerticesFit(count);
        } catch (LimitException e) {
            throw e.at(in.pointer());
        }
    }

    private Shape build() {
        ShapeSchema exact = type == null ? null : ShapeSchema.exactly(type, builder.given());
        ShapeSchema schema = exact != null ? exact : chooseSchema();
        try {
            return builder.build(schema);
        } catch (InvalidInputException e) {
            throw e.under(in.pointer());
        }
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
        ShapeField.in(builder.given() & ~schema.allowed()).forEach(field -> noteUnused(field, schema));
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
        String typo = unknownKey == null ? "" : " " + ShapeField.NAMES.unknown(unknownKey, "key");
        return InvalidInputException.at(in.pointer() + "/" + field.label(), field.label() + state + advice + typo);
    }

    private void noteUnused(ShapeField field, ShapeSchema schema) {
        if (field == ShapeField.ANGLE_DEGREES) {
            throw InvalidInputException.at(in.pointer() + "/" + field.label(), ShapeField.VAGUE_ANGLE);
        }
        unknownKeys.add(
                field.label(),
                () -> Violation.at(
                        in.pointer() + "/" + field.label(),
                        "Type " + schema.type().label() + " with " + schema.describe() + " takes no " + field.label()
                                + "." + IGNORE_HINT));
    }
}
