package dev.hitbox.io.registry;

import dev.hitbox.budget.RequestContext;
import dev.hitbox.io.NamedScene;
import dev.hitbox.io.RequestInput;
import dev.hitbox.io.arrow.ArrowTableWriter;
import dev.hitbox.io.csv.CsvTableWriter;
import dev.hitbox.io.json.GeoJsonWriter;
import dev.hitbox.io.json.JsonOut;
import dev.hitbox.io.json.JsonRequest;
import dev.hitbox.io.svg.Picture;
import dev.hitbox.io.svg.RenderContext;
import dev.hitbox.option.Option;
import dev.hitbox.option.Options;
import dev.hitbox.query.table.Table;
import dev.hitbox.scene.SceneOptions;
import dev.hitbox.value.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The forms of one route: how its query is read, which options and files it takes, and the writers of its answer. */
public final class Route<Q, R> {
    private final String path;
    private final Function<RequestInput, Q> reader;
    private final List<Option<?>> queryOptions;
    private final Map<ResponseFormat, AnswerWriter<Q, R>> writers = new LinkedHashMap<>();
    private final Set<Option<?>> answerOptions = new LinkedHashSet<>(List.of(ResponseFormat.OPTION));
    private List<String> fileFields = List.of();
    private List<Option<String>> sceneOptions = List.of();
    private @Nullable String bodyField;
    private Names<Option<?>> options;

    @FunctionalInterface
    interface JsonMembers<Q, R> {
        void write(JsonOut out, Q query, R result);
    }

    @FunctionalInterface
    interface Painter<Q, R> {
        Picture draw(Q query, R result, RenderContext context);
    }

    Route(String path, Function<RequestInput, Q> reader, List<Option<?>> queryOptions, JsonMembers<Q, R> members) {
        this.path = path;
        this.reader = reader;
        this.queryOptions = queryOptions;
        this.options = allOptions();
        json(ResponseFormat.JSON, members);
    }

    /** A route whose request is a JSON object, with these options and those that all such routes take. */
    static <Q, R> Route<Q, R> of(
            String path, Function<JsonRequest, Q> query, List<Option<?>> own, JsonMembers<Q, R> members) {
        var all = new ArrayList<>(own);
        all.add(SceneOptions.COORDINATES);
        all.addAll(JsonRequest.OPTIONS);
        return new Route<>(path, input -> JsonRequest.read(input, query), List.copyOf(all), members);
    }

    /** The lists of shapes that may come as multipart files of their names, or be named scenes. */
    Route<Q, R> lists(String... fields) {
        fileFields = List.of(fields);
        sceneOptions = fileFields.stream().map(NamedScene::option).toList();
        options = allOptions();
        return this;
    }

    /** The field whose file may also be the whole body. It is one of the {@link #lists}, unless it holds no shapes. */
    Route<Q, R> body(String field) {
        bodyField = field;
        fileFields =
                Stream.concat(fileFields.stream(), Stream.of(field)).distinct().toList();
        return this;
    }

    /** One object of these members and the request's warnings, on a line. */
    Route<Q, R> json(ResponseFormat format, JsonMembers<Q, R> members) {
        writers.put(
                format,
                (query, result, given, context) -> stream -> JsonOut.line(stream, out -> {
                    members.write(out, query, result);
                    out.warnings(context.warnings().list());
                }));
        return this;
    }

    /** CSV and Arrow. */
    Route<Q, R> tables(Function<R, Table> table) {
        writers.put(
                ResponseFormat.CSV,
                (query, result, given, context) ->
                        stream -> CsvTableWriter.write(stream, table.apply(result), context.budget()));
        writers.put(
                ResponseFormat.ARROW,
                (query, result, given, context) -> stream -> ArrowTableWriter.write(stream, table.apply(result)));
        return this;
    }

    Route<Q, R> geoJson(Function<R, Table> table) {
        return json(ResponseFormat.GEOJSON, (out, query, result) -> GeoJsonWriter.write(out, table.apply(result)));
    }

    /** {@code extras} are the options that only this route's picture has. */
    Route<Q, R> svg(Painter<Q, R> painter, Option<?>... extras) {
        answerOptions.add(RenderContext.Y_AXIS);
        answerOptions.addAll(List.of(extras));
        options = allOptions();
        writers.put(
                ResponseFormat.SVG,
                (query, result, given, context) ->
                        painter.draw(query, result, RenderContext.of(given, context.budget()))::write);
        return this;
    }

    private Names<Option<?>> allOptions() {
        return Options.named(answerOptions, sceneOptions, queryOptions, fileOptions());
    }

    public String path() {
        return path;
    }

    /** An input that has nothing yet, and takes all the route's options: those of its answer, its query and its files. */
    public RequestInput newInput(RequestContext context) {
        return new RequestInput(ShapeSources.REGISTRY, new Options(options), context);
    }

    public Q read(RequestInput input) {
        return input.checked(() -> reader.apply(input));
    }

    public List<String> fileFields() {
        return fileFields;
    }

    public @Nullable String bodyField() {
        return bodyField;
    }

    /** The options that its JSON may hold. */
    public List<Option<?>> queryOptions() {
        return queryOptions;
    }

    /** The options that name a scene for each of its lists. */
    public List<Option<String>> sceneOptions() {
        return sceneOptions;
    }

    /** The options that choose the answer's format and look. */
    public List<Option<?>> answerOptions() {
        return List.copyOf(answerOptions);
    }

    public List<Option<?>> fileOptions() {
        return fileFields.isEmpty() ? List.of() : ShapeSources.REGISTRY.options();
    }

    /** The first is the default. */
    public List<ResponseFormat> formats() {
        return List.copyOf(writers.keySet());
    }

    /** For one of the {@link #formats}. */
    public AnswerWriter<Q, R> writer(ResponseFormat format) {
        return Objects.requireNonNull(writers.get(format));
    }
}
