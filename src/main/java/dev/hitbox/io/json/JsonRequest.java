package dev.hitbox.io.json;

import dev.hitbox.budget.RequestContext;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.CoordinateSystem;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.io.Declarations;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.NamedScene;
import dev.hitbox.io.ReadContext;
import dev.hitbox.io.RequestInput;
import dev.hitbox.io.RequestReader;
import dev.hitbox.io.ShapeSourceRegistry;
import dev.hitbox.io.json.ShapeKeys.UnknownKeys;
import dev.hitbox.io.shape.InvalidOutlines;
import dev.hitbox.io.shape.SceneBuilder;
import dev.hitbox.io.shape.ShapeSink;
import dev.hitbox.option.Option;
import dev.hitbox.option.Options;
import dev.hitbox.option.ValueType;
import dev.hitbox.option.ValueType.Flag;
import dev.hitbox.option.ValueType.ListOf;
import dev.hitbox.option.ValueType.NamePairs;
import dev.hitbox.scene.Georeference;
import dev.hitbox.scene.Scene;
import dev.hitbox.scene.SceneBuilder.Keep;
import dev.hitbox.scene.SceneOptions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The parts that every route's request is made of: its options, its shapes, and its lists of shapes, which may come as
 * files instead. Options in the JSON are added to those of the query string.
 */
public final class JsonRequest {
    private static final Option<Boolean> IGNORE_UNKNOWN = new Option<>(
            "ignoreUnknown",
            new Flag(),
            false,
            "Drop unknown keys inside shapes, with a warning, rather than refuse them.");

    /** Those that bear on shapes in JSON. */
    public static final List<Option<?>> OPTIONS = List.of(IGNORE_UNKNOWN, InvalidOutlines.OPTION);

    /** An answer of the import route is valid input as it stands, so its warnings are skipped. */
    private static final String WARNINGS = "warnings";

    /** What a pipe brings first when the request before this one was refused. */
    private static final String PROBLEM_KEY = "status";

    /** A file's own fields cannot be further files. */
    private static final ShapeSourceRegistry NO_FILES = new ShapeSourceRegistry(List.of(), new JsonSource());

    private final JsonIn in;
    private final RequestInput input;
    private final UnknownKeys unknownKeys = new UnknownKeys();

    /** The fields whose values in the JSON hold shapes. */
    private final List<JsonField<?>> listed = new ArrayList<>();

    private final ShapeReader shapes;
    private final OutlineChecks outlines;
    private final BodyOptions bodyOptions;
    private final @Nullable String fileName;

    private JsonRequest(JsonIn in, @Nullable String fileName, RequestInput input) {
        this.fileName = fileName;
        this.in = in;
        this.input = input;
        this.shapes = new ShapeReader(in, unknownKeys, input.context().warnings());
        this.outlines = new OutlineChecks(input.options(), in.budget());
        this.bodyOptions = new BodyOptions(in, input.options());
    }

    /** A route's reader, from a function that declares its fields, calls {@link #fields}, and builds the query. */
    public static <Q> RequestReader<Q> reader(Function<JsonRequest, Q> query) {
        return RequestReader.of(input -> {
                    InputFile json = input.json();
                    Q result = json != null
                            ? read(json, input, query)
                            : JsonDocument.absent(
                                    input.context().budget(), in -> query.apply(new JsonRequest(in, null, input)));
                    input.checkUnused();
                    return result;
                })
                .withOptions(OPTIONS)
                .withOptions(List.of(SceneOptions.COORDINATES));
    }

    static void readShapes(InputFile file, ReadContext context, ShapeSink sink) {
        var input =
                new RequestInput(NO_FILES, context.options(), new RequestContext(context.budget(), context.warnings()));
        input.setJson(file);
        read(file, input, request -> {
            if (request.in.isList()) {
                request.fill(sink);
                request.settleOutlines();
            } else {
                request.fields(JsonField.required("shapes", () -> request.fill(sink)));
            }
            return sink;
        });
    }

    private static <T> T read(InputFile json, RequestInput input, Function<JsonRequest, T> reader) {
        if (json.kind() != InputFile.Kind.JSON) {
            throw json.withName(
                    json.kind() == InputFile.Kind.EMPTY
                            ? json.emptyFault()
                            : InvalidInputException.of("The body is not a JSON object. To send a file with curl, put @"
                                    + " before its name. Send a CSV or a map as a part of a form, or turn it into JSON"
                                    + " with /v1/import."));
        }
        return JsonDocument.read(json, input.context().budget(), in -> {
            var request = new JsonRequest(in, json.name(), input);
            T result = reader.apply(request);
            in.throwIfAnyFault();
            request.unknownKeys.settle(input.options().get(IGNORE_UNKNOWN), request.warnings());
            return result;
        });
    }

    public JsonIn in() {
        return in;
    }

    /** Complete once {@link #fields} has returned. */
    public Options options() {
        return input.options();
    }

    /** See {@link RequestInput#nameLayers}. */
    public void nameLayers(Collection<String> layers) {
        input.nameLayers(layers);
    }

    /** Notes a group that the JSON gives, which a file's column of that name may or may not be meant to meet. */
    public void nameGroup(@Nullable String group) {
        if (group != null) {
            input.declarations().agrees(Declarations.STATED_GROUP, group);
        }
    }

    private TaggedShape readShape() {
        TaggedShape shape = shapes.read();
        nameGroup(shape.tags().group());
        return shape;
    }

    public Warnings warnings() {
        return input.context().warnings();
    }

    /** Reads the top-level object, with these fields and the route's options, and then the fields' files. */
    public void fields(JsonField<?>... fields) {
        var known = new JsonFields(fields);
        int depth = in.depth();
        if (input.json() != null) {
            in.members(key -> in.recovering(depth, () -> member(key, known)));
        }
        settleOutlines();
        in.throwIfAnyFault();
        for (JsonField<?> field : fields) {
            field.finish();
            fillIfNamed(field);
        }
        for (JsonField<?> field : fields) {
            if (input.hasFile(field.name())) {
                field.fillFromFile(kept -> sceneInFile(field.name(), kept));
            }
        }
        known.requireFilled(in);
    }

    /** An empty list may stand beside the name, since generated clients send one unasked. */
    private void fillIfNamed(JsonField<?> field) {
        String name = field.takesScene() ? options().find(NamedScene.option(field.name())) : null;
        if (name != null) {
            if (listed.contains(field) || input.hasFile(field.name())) {
                throw InvalidInputException.at(
                        "/" + field.name(),
                        field.name() + " is given both as the name of a scene and as shapes. Keep one.");
            }
            field.fill(input.scene(field.name(), name));
        }
    }

    private void settleOutlines() {
        outlines.settle(in, fileName, warnings());
    }

    private void member(String key, JsonFields fields) {
        JsonField<?> field = fields.find(key);
        Option<?> option = options().option(key);
        if (field != null && field.takesScene() && in.isText()) {
            bodyOptions.read(NamedScene.option(field.name()));
        } else if (field != null) {
            long before = in.budget().shapes();
            field.fill(in);
            if (in.budget().shapes() > before) {
                listed.add(field);
            }
        } else if (option != null) {
            bodyOptions.read(option);
        } else if (key.equals(WARNINGS)) {
            in.skip();
        } else if (key.equals(PROBLEM_KEY)) {
            throw in.fault("This looks like the answer to a request that failed. Send that one alone to see why.");
        } else {
            throw in.fault(fields.unknown(
                    key,
                    options().known().labels().stream()
                            .filter(label -> fields.find(label) == null)
                            .toList()));
        }
    }

    /**
     * Whether the request is in longitude and latitude, once its {@link #fields} are read. See {@link
     * Georeference#resolve}.
     */
    public boolean isLonLat(@Nullable String measure, Scene... lists) {
        boolean tolerates = measure == null && options().get(SceneOptions.TOLERANCE, 0.0) > 0;
        return input.georeference().resolve(tolerates ? "tolerance" : measure, List.of(lists))
                == CoordinateSystem.LONLAT;
    }

    /** For a route that works only on a plane. */
    public void requirePlanar(Scene... lists) {
        if (isLonLat("this route's lengths", lists)) {
            throw SceneOptions.COORDINATES.fault(
                    "coordinates=lonlat works on overlap, pairs, suppress, nearest and paths. For this route, project the input, or take its numbers as they are with coordinates=planar.");
        }
    }

    /** The list of this name, in longitude and latitude. */
    public Scene lonLat(String name, Scene list) {
        try {
            return list.with(Georeference.NONE.stating(CoordinateSystem.LONLAT), in.budget());
        } catch (InvalidInputException e) {
            throw e.under("/" + name);
        }
    }

    /** One shape, kept whole. */
    public TaggedShape shape() {
        TaggedShape shape = outlines.single(readShape(), in);
        in.budget().reserve(shape.bytes());
        return shape;
    }

    /** A required list whose items each hold one {@link #shape}, which {@code withShape} replaces if it is skipped. */
    public <T> JsonField<List<T>> itemsWithShapes(
            String name, int bytesEach, Supplier<T> reader, BiFunction<T, TaggedShape, T> withShape) {
        return JsonField.deferred(name, () -> outlines.items(in, bytesEach, reader, withShape));
    }

    /** A required list of shapes, for which a file or a named scene may stand. */
    public JsonField<Scene> scene(String name, Keep... kept) {
        return JsonField.<Scene>deferred(name, () -> fill(new SceneBuilder(in.budget(), options(), kept))::build)
                .orScene(scene -> scene, kept);
    }

    /** The shapes of the file that stands in for a field. */
    private Scene sceneInFile(String name, Keep... kept) {
        var builder = new SceneBuilder(in.budget(), options(), kept);
        input.readFile(name, builder);
        return builder.build();
    }

    public boolean hasFile(String name) {
        return input.hasFile(name);
    }

    /** Reads the files that stand in for a field. */
    public <S extends ShapeSink> S inFile(String name, S sink) {
        input.readFile(name, sink);
        return sink;
    }

    private <S extends ShapeSink> S fill(S sink) {
        Consumer<TaggedShape> checked = outlines.list(in, sink);
        in.each(() -> checked.accept(readShape()));
        return sink;
    }

    /** Reads the options that a request gives in its body: as a list if the type has that form, else as in a query string. */
    private static final class BodyOptions {
        private final JsonIn in;
        private final Options options;
        private final Set<String> seen = new HashSet<>();

        BodyOptions(JsonIn in, Options options) {
            this.in = in;
            this.options = options;
        }

        <T> void read(Option<T> option) {
            if (!seen.add(option.name())) {
                throw in.duplicate(option.name());
            }
            if (!in.isNull()) {
                options.putFromBody(option, value(option.type()));
            }
        }

        @SuppressWarnings("unchecked") // A ListOf is a ValueType of lists.
        private <T> T value(ValueType<T> type) {
            if (in.isList() && type instanceof ListOf<?> list) {
                List<String> items = in.list(JsonIn.BYTES_PER_NAME, in::name);
                return (T) in.placed(() -> list.of(items));
            }
            if (in.isList() && type instanceof NamePairs<T> pairs) {
                return pairs.ofPairs().apply(in.list(2 * JsonIn.BYTES_PER_NAME, this::pair));
            }
            if (in.parser().currentToken().isStructStart() || in.parser().getStringLength() == 0) {
                throw in.expected("one word or number");
            }
            String text = in.parser().getString();
            return in.placed(() -> type.parse(text));
        }

        private Map.Entry<String, String> pair() {
            List<String> names = in.pair("two layers, such as [\"bullet\", \"enemy\"]", in::name);
            return Map.entry(names.get(0), names.get(1));
        }
    }
}
