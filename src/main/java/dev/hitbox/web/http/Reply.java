package dev.hitbox.web.http;

import dev.hitbox.budget.Stopwatch.Phase;
import dev.hitbox.error.Quote;
import dev.hitbox.error.Warnings;
import dev.hitbox.io.json.JsonOut;
import dev.hitbox.io.registry.AnswerWriter.Content;
import dev.hitbox.io.registry.ResponseFormat;
import dev.hitbox.option.Options;
import dev.hitbox.web.admission.AdmittedRequest;
import dev.hitbox.web.tomcat.FastGzip;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The answer to one request, in the format that its caller asked for: puts its headers and bytes on the response. */
public final class Reply implements AutoCloseable {
    private static final int MAX_WARNING_HEADERS = 4;
    private static final int MAX_WARNING_LENGTH = 1000;

    private final HttpServletRequest request;
    private final HttpServletResponse response;
    private final AdmittedRequest admitted;
    private final Policy policy;
    private final ResponseFormat format;
    private final Options options;
    private final AnswerSizeLimit limit;
    private @Nullable OutputStream body;

    /** The settings that bear on every answer. */
    record Policy(long maxBytes, boolean mayCompress) {}

    Reply(
            HttpServletRequest request,
            HttpServletResponse response,
            AdmittedRequest admitted,
            Policy policy,
            ResponseFormat format,
            Options options) {
        this.request = request;
        this.response = response;
        this.admitted = admitted;
        this.policy = policy;
        this.format = format;
        this.options = options;
        this.limit = new AnswerSizeLimit(policy.maxBytes, admitted.budget());
    }

    public ResponseFormat format() {
        return format;
    }

    public Options options() {
        return options;
    }

    /** Sends one line of a stream, ahead of the result. A stream that has begun cannot be refused, so it takes its turn first. */
    public void sendLine(Consumer<JsonOut> members) {
        if (body == null) {
            admitted.turnLarge();
        }
        JsonOut.flushedLine(limit.checkedAtEachFlush(body()), members);
    }

    boolean hasBegun() {
        return body != null;
    }

    /** Sends the whole answer, or the last line of a stream. */
    void send(Content content, Warnings warnings) {
        admitted.budget().stopwatch().enter(Phase.WRITE);
        Content checked = hasBegun() ? content : limit.measured(content);
        if (!format.holdsWarnings()) {
            warnings.list().stream()
                    .limit(MAX_WARNING_HEADERS)
                    .forEach(warning -> response.addHeader("Hitbox-Warning", Quote.ascii(warning, MAX_WARNING_LENGTH)));
        }
        checked.writeTo(body());
        if (body instanceof FastGzip gzip) {
            gzip.complete();
        }
    }

    private OutputStream body() {
        if (body == null) {
            try {
                body = begin();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return body;
    }

    private OutputStream begin() throws IOException {
        response.setContentType(format.contentType());
        if (format == ResponseFormat.SVG) {
            response.setHeader("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'");
        }
        OutputStream stream = admitted.answer();
        if (policy.mayCompress && admitted.isLarge() && FastGzip.isAccepted(request)) {
            return FastGzip.begin(response, stream);
        }
        if (limit.bytes() > response.getBufferSize()) {
            // The server would send it in small chunks, which clients read slowly.
            response.setContentLengthLong(limit.bytes());
        }
        return stream;
    }

    @Override
    public void close() {
        if (body instanceof FastGzip gzip) {
            gzip.free();
        }
    }
}
