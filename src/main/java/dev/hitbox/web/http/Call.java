package dev.hitbox.web.http;

import dev.hitbox.budget.RequestContext;
import dev.hitbox.error.Warnings;
import dev.hitbox.io.AnswerWriter;
import dev.hitbox.io.RequestInput;
import dev.hitbox.io.RequestReader;
import dev.hitbox.io.ResponseFormat;
import dev.hitbox.io.option.Option;
import dev.hitbox.io.option.Options;
import dev.hitbox.io.registry.RouteWriters;
import dev.hitbox.io.registry.ShapeSources;
import dev.hitbox.io.svg.RenderContext;
import dev.hitbox.io.value.Names;
import dev.hitbox.web.admission.AdmittedRequest;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One admitted request, as a controller sees it: first {@link #read} it, and then {@link #reply}. */
public final class Call {
    private static final Map<RequestReader<?>, Names<Option>> ROUTE_OPTIONS = new ConcurrentHashMap<>();

    private final HttpServletRequest request;
    private final HttpServletResponse response;
    private final AdmittedRequest admitted;
    private final AnswerSender.Policy policy;
    private final RequestContext context;
    private @Nullable Options options;

    Call(
            HttpServletRequest request,
            HttpServletResponse response,
            AdmittedRequest admitted,
            AnswerSender.Policy policy) {
        this.request = request;
        this.response = response;
        this.admitted = admitted;
        this.policy = policy;
        this.context = new RequestContext(admitted.budget(), new Warnings());
    }

    public RequestContext context() {
        return context;
    }

    /** The route's query, from the query string and the body. */
    public <Q> Q read(RequestReader<Q> route) {
        options = new Options(ROUTE_OPTIONS.computeIfAbsent(route, ShapeSources.REGISTRY::optionsOf));
        QueryString.read(request.getQueryString(), options);
        var input = new RequestInput(ShapeSources.REGISTRY, options, context);
        RequestBodies.read(request, admitted, route, input);
        return route.read(input);
    }

    /** Picks the answer's format, so that one which the route lacks is refused before the work is done. */
    public <Q, R> Reply<Q, R> reply(RouteWriters<Q, R> writers) {
        Options given = Objects.requireNonNull(options, "The body may hold the format, so it is read first.");
        // A bad option for a picture is a fault whether or not one is drawn.
        RenderContext.of(given, context.budget());
        ResponseFormat format = ContentNegotiation.choose(given, request, writers.formats());
        return new Reply<>(
                format, (query, result) -> send(format, writers.writer(format).prepare(query, result, given, context)));
    }

    private void send(ResponseFormat format, AnswerWriter.Content content) {
        new AnswerSender(request, response, admitted, policy).send(format, content, context.warnings());
    }
}
