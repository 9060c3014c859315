package dev.hitbox.io.json;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.LimitException;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Transform;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.ShapeType;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.io.shape.ShapeBuilder;
import dev.hitbox.io.shape.ShapeField;
import dev.hitbox.io.shape.ShapeSchema;
import dev.hitbox.io.shape.VertexBuffer;
import dev.hitbox.simulation.rigid.shape.BodyShape;
import dev.hitbox.value.Names;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the shapes of one document, whose keys may come in any order, and leaves their outlines unchecked. A
 * simulation's body stands for its shape in its place, or for the empty shape if it is removed.
 */
final class ShapeReader {
    /** Added where an object may have been meant as a row. */
    static final String TABLE_HINT = " If these are the rows of a table, send it as CSV or Arrow.";

    private static final Names<String> KEYS = Names.of(
            Stream.concat(ShapeField.NAMES.labels().stream(), Stream.of("score", "parts"))
                    .toList(),
            List::of);

    /** The keys of a body in an answer, but for {@code angleDegrees}, which shapes have too. */
    private static final Set<String> BODY_KEYS = Set.of(
            "shape",
            "position",
            "removed",
            "velocity",
            "mass",
            "degreesPerSecond",
            "friction",
            "restitution",
            "rollingResistance",
            "surfaceVelocity",
            "linearDamping",
            "angularDamping",
            "breakImpulse",
            "kinematic",
            "fixedRotation",
            "brokenJoints",
            "warmStart");

    private static final int PLACEMENT = ShapeField.X.bit() | ShapeField.Y.bit() | ShapeField.ANGLE_DEGREES.bit();

    private final JsonIn in;
    private final UnknownKeys unknownKeys;
    private final Warnings warnings;
    private final VertexBuffer vertices;

    /** For all shapes but those inside others. */
    private final ShapeBuilder outermost;

    ShapeReader(JsonIn in, UnknownKeys unknownKeys, Warnings warnings) {
        this.in = in;
        this.unknownKeys = unknownKeys;
        this.warnings = warnings;
        this.vertices = new VertexBuffer(in.budget());
        this.outermost = new ShapeBuilder(in.budget());
    }

    TaggedShape read() {
        vertices.startShape();
        return new Members(outermost, false).read();
    }

    private List<Shape> readParts() {
        var builder = new ShapeBuilder(in.budget());
        var parts = new ArrayList<Shape>();
        try (var held = in.budget().hold(0)) {
            in.elements(() -> {
                TaggedShape part = new Members(builder, true).read();
                if (!part.tags().equals(Tags.NONE)) {
                    warnings.add("A part's id, layer, group, score and data are not kept. Put them on its compound.");
                }
                if ((builder.given() & ShapeField.POINTS.bit()) == 0) {
                    placingLimits(() -> vertices.count(part.shape().vertexCount()));
                }
                held.add(TaggedShape.of(part.shape()).bytes());
                parts.add(part.shape());
            });
        }
        return parts;
    }

    private Points readRing() {
        Consumer<String> unknownAxis = key -> skipUnknown(key, JsonIn.AXES);
        placingLimits(() -> in.elements(() -> {
            Vec vertex = in.vector(unknownAxis);
            vertices.add(vertex.x(), vertex.y());
        }));
        return vertices.takeRing();
    }

    private List<Points> readHoles() {
        var rings = new ArrayList<Points>();
        in.elements(() -> rings.add(readRing()));
        return rings;
    }

    private void placingLimits(Runnable reading) {
        try {
            reading.run();
        } catch (LimitException e) {
            throw e.at(in.pointer());
        }
    }

    private void skipUnknown(String key, Names<?> known) {
        unknownKeys.add(key, () -> in.fault(UnknownKeys.advice(key, known)));
        in.skip();
    }

    /** The members of one shape, as they arrive. */
    private final class Members {
        private final ShapeBuilder builder;
        private final boolean isPart;

        /** The set of {@link ShapeField#bit}s, with those whose value was null. */
        private int seen;

        private @Nullable ShapeType type;
        private @Nullable String id;
        private @Nullable String layer;
        private @Nullable String group;
        private @Nullable String data;
        private double score = Tags.NO_SCORE;
        private @Nullable List<Shape> parts;
        private @Nullable BodyMembers body;

        /** The last one, which may be a misspelling of a field that is missing. */
        private @Nullable String unknownKey;

        Members(ShapeBuilder builder, boolean isPart) {
            this.builder = builder;
            this.isPart = isPart;
            builder.clear();
        }

        TaggedShape read() {
            in.requireObject("a shape such as {\"type\": \"circle\", \"x\": 0, \"y\": 0, \"radius\": 1}");
            for (String key = in.nextKey(); key != null; key = in.nextKey()) {
                ShapeField field = ShapeField.NAMES.find(key);
                if (field != null) {
                    read(field);
                } else if (type == null && !isPart && BODY_KEYS.contains(key)) {
                    body = body == null ? new BodyMembers() : body;
                    body.read(key);
                } else {
                    readOther(key);
                }
            }
            TaggedShape placed = body == null ? null : body.placed(type, builder.orZero(ShapeField.ANGLE_DEGREES));
            return placed != null ? placed : new TaggedShape(build(), new Tags(id, layer, group, data, score));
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
                case TYPE -> type = in.placed(in.text(), name -> ShapeSchema.TYPES.require(name, "shape type"));
                case ID -> id = in.text();
                case LAYER -> layer = in.text();
                case GROUP -> group = in.text();
                case DATA -> data = JsonText.read(in);
                case POINTS -> builder.setPoints(readRing());
                case HOLES -> builder.setHoles(readHoles());
                default -> builder.set(field, in.number());
            }
        }

        /** Reads a key that only JSON has, or skips one that is unknown. */
        private void readOther(String key) {
            String known = KEYS.find(key);
            if (known == null && !ShapeField.isVagueAngle(key)) {
                unknownKey = key;
                skipUnknown(key, KEYS);
            } else if (in.isNull()) {
                return;
            } else if (known == null) {
                throw in.fault(ShapeField.VAGUE_ANGLE);
            } else if (known.equals("score") ? !Double.isNaN(score) : parts != null) {
                throw in.duplicate(known);
            } else if (known.equals("score")) {
                score = in.number(-Double.MAX_VALUE, Double.MAX_VALUE) + 0.0;
            } else if (isPart || (type != null && type != ShapeType.COMPOUND)) {
                // The shape is refused once it is whole.
                in.skip();
                parts = List.of();
            } else {
                parts = readParts();
            }
        }

        private Shape build() {
            if (type == ShapeType.COMPOUND) {
                return compound();
            }
            if (parts != null) {
                throw in.fault("parts", "Only a compound has parts, in one list, and its parts are of other types.");
            }
            if (type == null) {
                String types = "Give one of: " + String.join(", ", ShapeSchema.TYPES.labels()) + ".";
                throw lacking(ShapeField.TYPE, isPart ? types : types + TABLE_HINT);
            }
            ShapeSchema exact = ShapeSchema.exactly(type, builder.given());
            return in.placed(exact != null ? exact : schemaOf(type, builder.given()), builder::build);
        }

        private Shape compound() {
            if (isPart) {
                throw in.fault("A part cannot be a compound. List its parts among the others.");
            }
            if (parts == null) {
                throw in.fault("parts", "parts is missing. Give a list of shapes.");
            }
            noteUnused(builder.given() & ~PLACEMENT, "Type compound");
            return in.placed(parts, builder::compound);
        }

        /** The one schema that these {@link ShapeField#bit}s complete. Those that it has no use for count as unknown. */
        private ShapeSchema schemaOf(ShapeType type, int given) {
            List<ShapeSchema> schemas = ShapeSchema.of(type);
            List<ShapeSchema> complete = schemas.stream()
                    .filter(schema -> schema.isCompleteIn(given))
                    .toList();
            if (complete.size() > 1) {
                String ways = complete.stream().map(ShapeSchema::describe).collect(Collectors.joining(", and by "));
                throw in.fault("The shape is described twice: by " + ways + ". Keep one.");
            }
            ShapeSchema nearest = Collections.min(
                    schemas, Comparator.comparingInt(schema -> Integer.bitCount(schema.required() & ~given)));
            if (complete.isEmpty()) {
                ShapeField missing = ShapeField.in(nearest.required() & ~given).get(0);
                throw lacking(missing, "Type " + type.label() + " needs " + ShapeSchema.describeAll(type) + ".");
            }
            noteUnused(given & ~nearest.allowed(), "Type " + type.label() + " with " + nearest.describe());
            return nearest;
        }

        private InvalidInputException lacking(ShapeField field, String advice) {
            String state = (seen & field.bit()) == 0 ? " is missing. " : " is null. ";
            String typo = unknownKey == null ? "" : " " + KEYS.unknown(unknownKey, "key");
            return in.fault(field.label(), field.label() + state + advice + typo);
        }

        private void noteUnused(int fields, String shape) {
            for (ShapeField field : ShapeField.in(fields)) {
                String key = field.label();
                if (field == ShapeField.ANGLE_DEGREES) {
                    throw in.fault(key, ShapeField.VAGUE_ANGLE);
                }
                unknownKeys.add(key, () -> in.fault(key, shape + " takes no " + key + "." + UnknownKeys.HINT));
            }
        }
    }

    /** The {@link #BODY_KEYS} of one object. They, and faults in their values, count only if it turns out to be a body. */
    private final class BodyMembers {
        private final Set<String> keys = new LinkedHashSet<>();
        private @Nullable TaggedShape shape;
        private @Nullable Vec position;
        private boolean removed;
        private @Nullable InvalidInputException fault;

        void read(String key) {
            keys.add(key);
            InvalidInputException found = in.attempt(() -> {
                switch (in.isNull() ? "" : key) {
                    case "shape" -> shape = new Members(new ShapeBuilder(in.budget()), false).read();
                    case "position" -> position = in.vector();
                    case "removed" -> removed = in.flag();
                    default -> in.skip();
                }
            });
            fault = fault == null ? found : fault;
        }

        /** The shape, turned about its centroid and moved as the body is; null if the object is no body. */
        @Nullable
        TaggedShape placed(@Nullable ShapeType type, double angleDegrees) {
            if (type == null && fault != null) {
                throw fault;
            }
            if (type != null || shape == null) {
                keys.forEach(key -> unknownKeys.add(key, () -> in.fault(key, UnknownKeys.advice(key, KEYS))));
                return null;
            }
            if (removed || (position == null && angleDegrees == 0)) {
                return removed ? shape.with(Compound.EMPTY) : shape;
            }
            if (!shape.shape().hasArea() || shape.shape().area() == 0) {
                throw in.fault("shape", "A body needs area. Give the shape by itself.");
            }
            Vec centroid = BodyShape.centroidOf(shape.shape(), in.budget());
            Vec place = position == null ? centroid : position;
            return shape.with(Transform.of(place.x(), place.y(), angleDegrees)
                    .apply(shape.shape().translated(centroid.negated())));
        }
    }
}
