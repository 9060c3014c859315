package dev.hitbox.io.registry;

import dev.hitbox.budget.RequestContext;
import dev.hitbox.io.AnswerWriter;
import dev.hitbox.io.ResponseFormat;
import dev.hitbox.io.json.JsonOut;
import dev.hitbox.io.svg.Picture;
import dev.hitbox.io.svg.RenderContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** One route's writers, by format. JSON comes first, and is the default. */
public final class RouteWriters<Q, R> {
    private final Map<ResponseFormat, AnswerWriter<Q, R>> byFormat = new LinkedHashMap<>();

    @FunctionalInterface
    interface JsonMembers<Q, R> {
        void write(JsonOut out, Q query, R result);
    }

    @FunctionalInterface
    interface Painter<Q, R> {
        Picture draw(Q query, R result, RenderContext context);
    }

    RouteWriters() {}

    RouteWriters<Q, R> with(ResponseFormat format, AnswerWriter<Q, R> writer) {
        byFormat.put(format, writer);
        return this;
    }

    RouteWriters<Q, R> json(JsonMembers<Q, R> members) {
        return with(
                ResponseFormat.JSON,
                (query, result, options, context) -> jsonObject(out -> members.write(out, query, result), context));
    }

    RouteWriters<Q, R> svg(Painter<Q, R> painter) {
        return with(
                ResponseFormat.SVG,
                (query, result, options, context) ->
                        painter.draw(query, result, RenderContext.of(options, context.budget()))::write);
    }

    /** One object of these members and the request's warnings. */
    static AnswerWriter.Content jsonObject(Consumer<JsonOut> members, RequestContext context) {
        return stream -> JsonOut.line(stream, members.andThen(out -> out.warnings(context.warnings())));
    }

    public List<ResponseFormat> formats() {
        return List.copyOf(byFormat.keySet());
    }

    /** For one of the {@link #formats}. */
    public AnswerWriter<Q, R> writer(ResponseFormat format) {
        return Objects.requireNonNull(byFormat.get(format));
    }
}
