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
import dev.hitbox.io.json.ShapeKeys.UnknownKeys;
import dev.hitbox.io.shape.ShapeBuilder;
import dev.hitbox.io.shape.ShapeField;
import dev.hitbox.io.shape.ShapeSchema;
import dev.hitbox.io.shape.VertexBuffer;
import dev.hitbox.simulation.rigid.shape.BodyShape;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads shapes, whose keys may come in any order, and leaves their outlines unchecked. One serves a whole request. */
final class ShapeReader {

    private static final int PLACEMENT = ShapeField.X.bit() | ShapeField.Y.bit() | ShapeField.ANGLE_DEGREES.bit();

    private static final String ONLY_COMPOUNDS =
            "Only a compound has parts, in one list, and its parts are of other types.";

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

    private @Nullable List<Shape> parts;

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
                readExtra(key);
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

    /** Reads a key that only JSON has, or skips one that is unknown. */
    private void readExtra(String key) {
        String known = ShapeKeys.NAMES.find(key);
        if (known == null) {
            keys.skipUnknown(key);
        } else if (in.isNull()) {
            return;
        } else if (known.equals(ShapeKeys.SCORE) ? !Double.isNaN(score) : parts != null) {
            throw in.duplicate(known);
        } else if (known.equals(ShapeKeys.SCORE)) {
            score = in.number(-Double.MAX_VALUE, Double.MAX_VALUE) + 0.0;
        } else {
            parts = parts();
        }
    }

    private List<Shape> parts() {
        if (readsParts || (type != null && type != ShapeType.COMPOUND)) {
            // The shape is refused once it is whole.
            in.skip();
            return List.of();
        }
        var reader = new ShapeReader(in, unknownKeys, warnings, vertices, true);
        var read = new ArrayList<Shape>();
        try (var held = in.budget().hold(0)) {
            in.elements(() -> {
                Shape part = reader.readPart();
                held.add(TaggedShape.of(part).bytes());
                read.add(part);
            });
        }
        return read;
    }

    private Shape readPart() {
        TaggedShape part = read();
        if (!part.tags().equals(Tags.NONE)) {
            warnings.add("A part's id, layer, group, score and data are not kept. Put them on its compound.");
        }
        if ((builder.given() & ShapeField.POINTS.bit()) == 0) {
            withinVertexLimit(() -> vertices.count(part.shape().vertexCount()));
        }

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
            throw InvalidInputException.at(in.pointer() + "/parts", ONLY_COMPOUNDS);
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
        List<Shape> given = parts;
        return in.placed(() -> builder.compound(given));
    }

    /** Reads a simulation's body where a shape is expected. It stands for its shape in its place, or for none if removed. */
    private static final class BodyAsShape {
        /** The keys of a body in an answer, but for {@code angleDegrees}, which shapes have too. */
        static final Set<String> KEYS = Set.of(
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

        private final JsonIn in;
        private final Supplier<TaggedShape> shapeReader;
        private @Nullable TaggedShape shape;
        private @Nullable Vec position;
        private boolean removed;

        /** A fault in a value counts only if the object turns out to be a body. */
        private @Nullable InvalidInputException fault;

        BodyAsShape(JsonIn in, Supplier<TaggedShape> shapeReader) {
            this.in = in;
            this.shapeReader = shapeReader;
        }

        /** Reads the value of one of the {@link #KEYS}. */
        void read(String key) {
            int depth = in.depthAfterValue();
            try {
                switch (in.isNull() ? "" : key) {
                    case "shape" -> shape = shapeReader.get();
                    case "position" -> position = GeometryJson.vector(in);
                    case "removed" -> removed = in.flag();
                    default -> in.skip();
                }
            } catch (InvalidInputException e) {
                in.skipTo(depth);
                fault = fault == null ? e : fault;
            }
        }

        /** The shape, turned about its centroid and moved as the body is; null if the object had none. */
        @Nullable
        TaggedShape placed(double angleDegrees) {
            if (fault != null) {
                throw fault;
            }
            if (shape == null || (!removed && position == null && angleDegrees == 0)) {
                return shape;
            }
            if (removed) {
                return shape.with(Compound.EMPTY);
            }
            if (!shape.shape().hasArea() || shape.shape().area() == 0) {
                throw InvalidInputException.at(in.pointer() + "/shape", "A body needs area. Give the shape by itself.");
            }
            Vec centroid = BodyShape.centroidOf(shape.shape(), in.budget());
            Vec place = position == null ? centroid : position;
            return shape.with(Transform.of(place.x(), place.y(), angleDegrees)
                    .apply(shape.shape().translated(centroid.negated())));
        }
    }
}
