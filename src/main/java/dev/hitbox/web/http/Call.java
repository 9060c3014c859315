package dev.hitbox.web.http;

import dev.hitbox.budget.RequestContext;
import dev.hitbox.error.LimitException;
import dev.hitbox.error.Warnings;
import dev.hitbox.io.RequestInput;
import dev.hitbox.io.json.JsonOut;
import dev.hitbox.io.registry.AnswerWriter.Content;
import dev.hitbox.io.registry.ResponseFormat;
import dev.hitbox.io.registry.Route;
import dev.hitbox.option.Options;
import dev.hitbox.service.SceneService;
import dev.hitbox.web.admission.AdmittedRequest;
import dev.hitbox.web.problem.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.function.BiFunction;

/** One admitted request, as a controller sees it: it has the request {@link #answer}ed by a service. */
public final class Call {
    /** Names the scenes that an answer used, with their versions. */
    public static final String SCENE_HEADER = "Hitbox-Scene";

    private final HttpServletRequest request;
    private final HttpServletResponse response;
    private final AdmittedRequest admitted;
    private final Reply.Policy policy;
    private final RequestContext context;
    private final SceneService scenes;

    Call(
            HttpServletRequest request,
            HttpServletResponse response,
            AdmittedRequest admitted,
            Reply.Policy policy,
            SceneService scenes) {
        this.scenes = scenes;
        this.request = request;
        this.response = response;
        this.admitted = admitted;
        this.policy = policy;
        this.context = new RequestContext(admitted.budget(), new Warnings());
    }

    /** Work that depends on the form of the answer, or that sends a part of it early. */
    @FunctionalInterface
    public interface Work<Q, R> {
        R run(Q query, RequestContext context, Reply reply);
    }

    /** Reads the route's query, has the work done, and sends its result. */
    public <Q, R> void answer(Route<Q, R> route, BiFunction<Q, RequestContext, R> work) {
        answer(route, (query, unused, reply) -> work.apply(query, context));
    }

    /** A format that the route lacks is refused before any work. A refusal after a stream has begun is its last line. */
    public <Q, R> void answer(Route<Q, R> route, Work<Q, R> work) {
        try (SceneService.Loan loan = scenes.lend()) {
            RequestInput input = route.newInput(context);
            input.setScenes(loan.names(), loan::get);
            Q query = read(route, input);
            String versions = loan.versions();
            if (!versions.isEmpty()) {
                response.setHeader(SCENE_HEADER, versions);
            }
            send(route, query, work, input.options());
        }
    }

    private <Q, R> void send(Route<Q, R> route, Q query, Work<Q, R> work, Options options) {
        ResponseFormat format = ContentNegotiation.choose(options, request, route.formats());
        try (var reply = new Reply(request, response, admitted, policy, format, options)) {
            Content content;
            try {
                content = route.writer(format).prepare(query, work.run(query, context, reply), options, context);
            } catch (LimitException refusal) {
                if (!reply.hasBegun()) {
                    throw refusal;
                }
                content = stream -> JsonOut.line(stream, Problem.of(refusal, request)::write);
            }
            reply.send(content, context.warnings());
        }
    }

    private <Q> Q read(Route<Q, ?> route, RequestInput input) {
        input.options().putQuery(request.getQueryString());
        try {
            RequestBodies.read(request, admitted, route, input);
            return route.read(input);
        } catch (LimitException refusal) {
            throw refusal.whileReading();
        }
    }
}
