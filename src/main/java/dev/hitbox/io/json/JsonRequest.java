package dev.hitbox.io.json;

import dev.hitbox.budget.RequestContext;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.ReadContext;
import dev.hitbox.io.RequestInput;
import dev.hitbox.io.RequestReader;
import dev.hitbox.io.ShapeSourceRegistry;
import dev.hitbox.io.shape.InvalidOutlines;
import dev.hitbox.io.shape.SceneBuilder;
import dev.hitbox.io.shape.ShapeListBuilder;
import dev.hitbox.io.shape.ShapeSink;
import dev.hitbox.option.Option;
import dev.hitbox.option.Options;
import dev.hitbox.option.ValueType;
import dev.hitbox.scene.Scene;
import java.io.ByteArrayInputStream;
import java.util.Collection;
import java.util.List;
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
            ValueType.FLAG,
            false,
            "Drop unknown keys inside shapes, with a warning, rather than refuse them.");

    /** Those that bear on shapes in JSON. */
    public static final List<Option<?>> OPTIONS = List.of(IGNORE_UNKNOWN, InvalidOutlines.OPTION);

    /** An answer of the import route is valid input as it stands, so its warnings are skipped. */
    private static final String WARNINGS = "warnings";

    /** What a pipe brings first when the request before this one was refused. */
    private static final String PROBLEM_KEY = "status";

    private static final byte[] NO_FIELDS = {'{', '}'};

    /** A file's own fields cannot be further files. */
    private static final ShapeSourceRegistry NO_FILES = new ShapeSourceRegistry(List.of(), new JsonSource());

    private final JsonIn in;
    private final RequestInput input;
    private final UnknownKeys unknownKeys = new UnknownKeys();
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
                    Q result = read(json != null ? json : noFields(input), input, query);
                    input.warnOfUnusedOptions();
                    return result;
                })
                .withOptions(OPTIONS);
    }

    private static InputFile noFields(RequestInput input) {
        return InputFile.open(
                null,
                new ByteArrayInputStream(NO_FIELDS),
                null,
                input.context().budget().forAnotherThread());
    }

    static void readShapes(InputFile file, ReadContext context, ShapeSink sink) {
        var input =
                new RequestInput(NO_FILES, context.options(), new RequestContext(context.budget(), context.warnings()));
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

    public Warnings warnings() {
        return input.context().warnings();
    }

    /** Reads the top-level object, with these fields and the route's options, and then the fields' files. */
    public void fields(JsonField<?>... fields) {
        var known = new JsonFields(fields);
        int depth = in.depth();
        in.members(key -> in.recovering(depth, () -> member(key, known)));
        settleOutlines();
        in.throwIfAnyFault();
        for (JsonField<?> field : fields) {
            if (input.hasFile(field.name())) {
                field.fillFromFile();
            }
        }
        known.requireFilled(in);
    }

    private void settleOutlines() {
        outlines.settle(in, fileName, warnings());
    }

    private void member(String key, JsonFields fields) {
        JsonField<?> field = fields.find(key);
        Option<?> option = options().known().find(key);
        if (field != null) {
            field.fill(in);
        } else if (option != null) {
            bodyOptions.read(option);
        } else if (key.equals(WARNINGS)) {
            in.skip();
        } else if (key.equals(PROBLEM_KEY)) {
            throw in.fault("This looks like the answer to a request that failed. Send that one alone to see why.");
        } else {
            throw in.fault(fields.unknown(key, options().known().labels()));
        }
    }

    /** One shape, kept whole. */
    public TaggedShape shape() {
        TaggedShape shape = outlines.single(shapes.read(), in);
        in.budget().reserve(shape.bytes());
        return shape;
    }

    /** The list at the cursor, whose items each hold one {@link #shape} that may be empty. */
    public <T> List<T> itemsWithShapes(int bytesEach, Supplier<T> reader, BiFunction<T, TaggedShape, T> withShape) {
        return outlines.items(in, bytesEach, reader, withShape);
    }

    /** A required list of shapes, in columns. Shapes that wait for the option {@code invalid} join it at the end. */
    public JsonField<Scene> scene(String name) {
        return shapeList(name, () -> new SceneBuilder(in.budget()), SceneBuilder::build);
    }

    /** The same, with the shapes kept whole. */
    public JsonField<List<TaggedShape>> shapes(String name) {
        return shapeList(name, () -> new ShapeListBuilder(in.budget()), ShapeListBuilder::build);
    }

    private <S extends ShapeSink, T> JsonField<T> shapeList(String name, Supplier<S> newSink, Function<S, T> build) {
        return JsonField.required(name, () -> build.apply(fill(newSink.get()))).orFile(() -> {
            S sink = newSink.get();
            input.readFile(name, sink);
            return build.apply(sink);
        });
    }

    private <S extends ShapeSink> S fill(S sink) {
        Consumer<TaggedShape> checked = outlines.list(in, sink);
        in.each(() -> checked.accept(shapes.read()));
        return sink;
    }

    /** The shapes of the file that stands in for a field whose items are not bare shapes. */
    public List<TaggedShape> shapesInFile(String name) {
        var sink = new ShapeListBuilder(in.budget());
        input.readFile(name, sink);
        return sink.build();
    }
}
