package dev.hitbox.io.json;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.geometry.CoordinateSystem;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.RequestInput;
import dev.hitbox.io.shape.InvalidOutlines;
import dev.hitbox.io.shape.SceneSink;
import dev.hitbox.option.Option;
import dev.hitbox.option.Options;
import dev.hitbox.scene.Georeference;
import dev.hitbox.scene.Scene;
import dev.hitbox.scene.SceneBuilder.Keep;
import dev.hitbox.scene.SceneOptions;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The parts that every route's request is made of: its options, its shapes, and its lists of shapes, which may come as
 * files or named scenes instead. A route declares its fields, calls {@link #fields}, and builds its query of their values.
 */
public final class JsonRequest {
    /** Those that bear on shapes in JSON. */
    public static final List<Option<?>> OPTIONS = List.of(UnknownKeys.IGNORE, InvalidOutlines.OPTION);

    private final JsonIn in;
    private final RequestInput input;
    private final @Nullable InputFile json;
    private final UnknownKeys unknownKeys = new UnknownKeys();
    private final ShapeReader shapes;
    private final OutlineChecks outlines;
    private final Set<String> optionsSeen = new HashSet<>();
    private final Map<JsonField<Scene>, SceneSink> scenes = new LinkedHashMap<>();

    private JsonRequest(JsonIn in, RequestInput input) {
        this.in = in;
        this.input = input;
        this.json = input.json();
        this.shapes = new ShapeReader(in, unknownKeys, input.context().warnings());
        this.outlines = new OutlineChecks(in, input.options());
    }

    /** Reads the input's JSON, if it has any, and its files. */
    public static <Q> Q read(RequestInput input, Function<JsonRequest, Q> query) {
        InputFile json = input.json();
        Budget budget = input.context().budget();
        if (json == null) {
            return query.apply(new JsonRequest(JsonDocument.absent(budget), input));
        }
        if (json.kind() != InputFile.Kind.JSON) {
            throw json.withName(
                    json.kind() == InputFile.Kind.EMPTY
                            ? json.emptyFault()
                            : InvalidInputException.of("The body is not a JSON object. To send a file with curl, put @"
                                    + " before its name. Send a CSV or a map as a part of a form, or turn it into JSON"
                                    + " with /v1/import."));
        }
        return JsonDocument.read(json, budget, in -> {
            var request = new JsonRequest(in, input);
            Q result = query.apply(request);
            in.throwIfAnyFault();
            request.unknownKeys.settle(input.options(), input.context().warnings());
            return result;
        });
    }

    public JsonIn in() {
        return in;
    }

    public RequestInput input() {
        return input;
    }

    /** Those of the query string and, once {@link #fields} has returned, those of the JSON. */
    public Options options() {
        return input.options();
    }

    /** Reads the top-level object, with these fields and the route's options, and then what stands in for fields. */
    public void fields(JsonField<?>... fields) {
        if (json != null) {
            in.members(key -> in.recovering(() -> member(key, fields)));
            outlines.settle(json.name(), input.context().warnings());
            in.throwIfAnyFault();
        }
        scenes.forEach(this::finishScene);
        for (JsonField<?> field : fields) {
            if (input.hasFile(field.name)) {
                field.readFile();
            }
        }
        for (JsonField<?> field : fields) {
            field.requireGiven(in);
        }
    }

    private void member(String key, JsonField<?>[] fields) {
        JsonField<?> field = JsonField.find(key, fields);
        Option<?> option = options().option(key);
        if (field != null && !(in.isText() && scenes.containsKey(field))) {
            field.read(in);
        } else if (option != null) {
            readOption(option);
        } else if (key.equals("warnings")) {
            // An answer of the import route is valid input as it stands.
            in.skip();
        } else if (key.equals("status")) {
            throw in.fault("This looks like the answer to a request that failed. Send that one alone to see why.");
        } else {
            boolean mayBeTable = !scenes.isEmpty()
                    && optionsSeen.isEmpty()
                    && Stream.of(fields).allMatch(one -> one.orNull() == null);
            throw in.fault(JsonField.unknown(key, fields, options().known().labels())
                    + (mayBeTable ? ShapeReader.TABLE_HINT : ""));
        }
    }

    private <T> void readOption(Option<T> option) {
        if (!optionsSeen.add(option.name())) {
            throw in.duplicate(option.name());
        }
        if (!in.isNull()) {
            options().putFromBody(option, in.value(option.type()));
        }
    }

    /** One shape, kept whole. */
    public TaggedShape shape() {
        TaggedShape shape = outlines.single(readShape());
        in.budget().reserve(shape.bytes());
        return shape;
    }

    private TaggedShape readShape() {
        TaggedShape shape = shapes.read();
        input.nameGroup(shape.tags().group());
        return shape;
    }

    /** A required list whose items each hold one {@link #shape}, which {@code withShape} replaces if it is skipped. */
    public <T> JsonField<List<T>> itemsWithShapes(
            String name, int bytesEach, Supplier<T> reader, BiFunction<T, TaggedShape, T> withShape) {
        return JsonField.required(name, () -> outlines.items(bytesEach, reader, withShape));
    }

    /** A required list of shapes, for which a file or a named scene may stand. */
    public JsonField<Scene> scene(String name, Keep... kept) {
        return scene(name, JsonRequest::bareShape, kept);
    }

    /** The same where each item holds more than a shape: {@code item} reads it, and the shape with what it is given. */
    public JsonField<Scene> scene(String name, Consumer<Supplier<TaggedShape>> item, Keep... kept) {
        var sink = new SceneSink(in.budget(), options(), kept);
        var field = JsonField.required(name, () -> readList(sink::add, item))
                .orFile(() -> input.readFile(name, sink).build());
        scenes.put(field, sink);
        return field;
    }

    /** Reads an item that is a shape and nothing else. The supplier has kept it already. */
    private static void bareShape(Supplier<TaggedShape> next) {
        var unused = next.get();
    }

    /** Gives the empty scene, which stands for the list until the options that bear on it are known. */
    private Scene readList(Consumer<TaggedShape> sink, Consumer<Supplier<TaggedShape>> item) {
        Consumer<TaggedShape> checked = outlines.into(sink);
        Supplier<TaggedShape> next = () -> {
            TaggedShape shape = readShape();
            checked.accept(shape);
            return shape;
        };
        in.each(() -> item.accept(next));
        return Scene.EMPTY;
    }

    /** An empty list may stand beside a scene's name, since generated clients send one unasked. */
    private void finishScene(JsonField<Scene> field, SceneSink listed) {
        if (field.orNull() != null) {
            field.set(listed.build());
        }
        Scene named = input.namedScene(field.name, field.orElse(Scene.EMPTY).size() > 0);
        if (named != null) {
            field.set(named);
        }
    }

    /** Reads a file of shapes: a bare list, or a request with only {@code shapes}. */
    JsonRequest readInto(Consumer<TaggedShape> sink) {
        if (json != null && in.isList()) {
            readList(sink, JsonRequest::bareShape);
            outlines.settle(json.name(), input.context().warnings());
        } else {
            fields(JsonField.required("shapes", () -> readList(sink, JsonRequest::bareShape)));
        }
        return this;
    }

    /** Whether the request is in longitude and latitude, once its {@link #fields} are read. See {@link Georeference#resolve}. */
    public boolean isLonLat(@Nullable String measure, Scene... lists) {
        boolean tolerates = measure == null && options().get(SceneOptions.TOLERANCE, 0.0) > 0;
        return input.georeference().resolve(tolerates ? "tolerance" : measure, List.of(lists))
                == CoordinateSystem.LONLAT;
    }

    /** For a route that works only on a plane. */
    public void requirePlanar(Scene... lists) {
        input.georeference().requirePlanar(List.of(lists));
    }

    /** The list of this name, in longitude and latitude. */
    public Scene lonLat(String name, Scene list) {
        Georeference lonLat = Georeference.NONE.stating(CoordinateSystem.LONLAT);
        return InvalidInputException.under("/" + name, () -> list.with(lonLat, in.budget()));
    }
}
