package dev.hitbox.web.http;

import dev.hitbox.budget.RequestContext;
import dev.hitbox.error.Warnings;
import dev.hitbox.io.AnswerWriter;
import dev.hitbox.io.RequestInput;
import dev.hitbox.io.ResponseFormat;
import dev.hitbox.io.registry.Route;
import dev.hitbox.io.registry.ShapeSources;
import dev.hitbox.option.Options;
import dev.hitbox.web.admission.AdmittedRequest;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.function.BiFunction;
import java.util.function.Function;

/** One admitted request, as a controller sees it: it has the request {@link #answer}ed by a service. */
public final class Call {
    private final HttpServletRequest request;
    private final HttpServletResponse response;
    private final AdmittedRequest admitted;
    private final AnswerSender.Policy policy;
    private final RequestContext context;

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

    /** Reads the route's query, has the work done, and sends its result. */
    public <Q, R> void answer(Route<Q, R> route, BiFunction<Q, RequestContext, R> work) {
        answerByFormat(route, format -> work);
    }

    /** The same for work that depends on the answer's format. One that the route lacks is refused before any work. */
    public <Q, R> void answerByFormat(
            Route<Q, R> route, Function<ResponseFormat, BiFunction<Q, RequestContext, R>> work) {
        var options = new Options(route.options());
        QueryString.read(request.getQueryString(), options);
        var input = new RequestInput(ShapeSources.REGISTRY, options, context);
        RequestBodies.read(request, admitted, route.reader(), input);
        Q query = route.reader().read(input);
        ResponseFormat format = ContentNegotiation.choose(options, request, route.formats());
        R result = work.apply(format).apply(query, context);
        send(format, route.writer(format).prepare(query, result, options, context));
    }

    private void send(ResponseFormat format, AnswerWriter.Content content) {
        new AnswerSender(request, response, admitted, policy).send(format, content, context.warnings());
    }
}
