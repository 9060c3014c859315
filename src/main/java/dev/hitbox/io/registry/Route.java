package dev.hitbox.io.registry;

import dev.hitbox.io.AnswerWriter;
import dev.hitbox.io.RequestReader;
import dev.hitbox.io.ResponseFormat;
import dev.hitbox.io.arrow.ArrowTableWriter;
import dev.hitbox.io.csv.CsvTableWriter;
import dev.hitbox.io.json.GeoJsonWriter;
import dev.hitbox.io.json.JsonOut;
import dev.hitbox.io.svg.Picture;
import dev.hitbox.io.svg.RenderContext;
import dev.hitbox.option.Option;
import dev.hitbox.option.Options;
import dev.hitbox.query.table.Table;
import dev.hitbox.value.Names;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/** The forms of one route: how its query is read, which options it takes, and the writers of its answer. */
public final class Route<Q, R> {
    private final String path;
    private final RequestReader<Q> reader;
    private final Map<ResponseFormat, AnswerWriter<Q, R>> writers = new LinkedHashMap<>();
    private final Set<Option<?>> answerOptions = new LinkedHashSet<>(List.of(ResponseFormat.OPTION));
    private Names<Option<?>> options;

    @FunctionalInterface
    interface JsonMembers<Q, R> {
        void write(JsonOut out, Q query, R result);
    }

    @FunctionalInterface
    interface Painter<Q, R> {
        Picture draw(Q query, R result, RenderContext context);
    }

    Route(String path, RequestReader<Q> reader) {
        this.path = path;
        this.reader = reader;
        this.options = allOptions();
    }

    /** The first format is the default. */
    Route<Q, R> with(ResponseFormat format, AnswerWriter<Q, R> writer) {
        writers.put(format, writer);
        return this;
    }

    Route<Q, R> json(JsonMembers<Q, R> members) {
        return json(ResponseFormat.JSON, members);
    }

    /** One object of these members and the request's warnings, on a line. */
    Route<Q, R> json(ResponseFormat format, JsonMembers<Q, R> members) {
        return with(
                format,
                (query, result, given, context) -> stream -> JsonOut.line(stream, out -> {
                    members.write(out, query, result);
                    out.warnings(context.warnings());
                }));
    }

    /** CSV and Arrow. */
    Route<Q, R> tables(Function<R, Table> table) {
        return with(
                        ResponseFormat.CSV,
                        (query, result, given, context) ->
                                stream -> CsvTableWriter.write(stream, table.apply(result), context.budget()))
                .with(
                        ResponseFormat.ARROW,
                        (query, result, given, context) ->
                                stream -> ArrowTableWriter.write(stream, table.apply(result)));
    }

    Route<Q, R> geoJson(Function<R, Table> table) {
        return json(ResponseFormat.GEOJSON, (out, query, result) -> GeoJsonWriter.write(out, table.apply(result)));
    }

    /** {@code extras} are the options that only this route's picture has. */
    Route<Q, R> svg(Painter<Q, R> painter, Option<?>... extras) {
        answerOptions.add(RenderContext.Y_AXIS);
        answerOptions.addAll(List.of(extras));
        options = allOptions();
        return with(
                ResponseFormat.SVG,
                (query, result, given, context) ->
                        painter.draw(query, result, RenderContext.of(given, context.budget()))::write);
    }

    private Names<Option<?>> allOptions() {
        var all = new LinkedHashSet<>(answerOptions);
        all.addAll(reader.sceneOptions());
        all.addAll(reader.options());
        all.addAll(fileOptions());
        return Options.named(all);
    }

    public String path() {
        return path;
    }

    public RequestReader<Q> reader() {
        return reader;
    }

    /** All that it takes: those of its answer, its reader and its files. */
    public Names<Option<?>> options() {
        return options;
    }

    /** The options that choose the answer's format and look. */
    public List<Option<?>> answerOptions() {
        return List.copyOf(answerOptions);
    }

    public List<Option<?>> fileOptions() {
        return reader.fileFields().isEmpty() ? List.of() : ShapeSources.REGISTRY.options();
    }

    public List<ResponseFormat> formats() {
        return List.copyOf(writers.keySet());
    }

    /** For one of the {@link #formats}. */
    public AnswerWriter<Q, R> writer(ResponseFormat format) {
        return Objects.requireNonNull(writers.get(format));
    }
}
