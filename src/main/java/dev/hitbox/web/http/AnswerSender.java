package dev.hitbox.web.http;

import dev.hitbox.budget.Stopwatch.Phase;
import dev.hitbox.error.LimitException;
import dev.hitbox.error.Quote;
import dev.hitbox.error.Warnings;
import dev.hitbox.io.AnswerWriter.Content;
import dev.hitbox.io.ResponseFormat;
import dev.hitbox.io.json.JsonOut;
import dev.hitbox.web.admission.AdmittedRequest;
import dev.hitbox.web.problem.Problem;
import dev.hitbox.web.tomcat.FastGzip;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/** Puts an answer's headers and bytes on the response. */
record AnswerSender(HttpServletRequest request, HttpServletResponse response, AdmittedRequest admitted, Policy policy) {
    private static final int MAX_WARNING_HEADERS = 4;
    private static final int MAX_WARNING_LENGTH = 1000;

    /** The settings that bear on every answer. */
    record Policy(long maxBytes, boolean mayCompress) {}

    void send(ResponseFormat format, Content content, Warnings warnings) {
        admitted.budget().stopwatch().enter(Phase.WRITE);
        var limit = new AnswerSizeLimit(policy.maxBytes, admitted.budget());
        Content checked = format.isStreamed() ? streamed(content, limit) : limit.measured(content);
        response.setContentType(format.contentType());
        if (format == ResponseFormat.SVG) {
            response.setHeader("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'");
        }
        if (!format.holdsWarnings()) {
            warnings.list().stream()
                    .limit(MAX_WARNING_HEADERS)
                    .forEach(warning -> response.addHeader("Hitbox-Warning", Quote.ascii(warning, MAX_WARNING_LENGTH)));
        }
        try {
            OutputStream stream = admitted.answer();
            if (policy.mayCompress && admitted.isLarge() && FastGzip.isAccepted(request)) {
                FastGzip.send(response, stream, checked::writeTo);
            } else {
                if (limit.bytes() > response.getBufferSize()) {
                    // The server would send it in small chunks, which clients read slowly.
                    response.setContentLengthLong(limit.bytes());
                }
                checked.writeTo(stream);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A stream that has begun cannot be refused, so it waits for its turn first, and a later refusal is its last line. */
    private Content streamed(Content content, AnswerSizeLimit limit) {
        admitted.turnLarge();
        return stream -> {
            try {
                content.writeTo(limit.checkedAtEachFlush(stream));
            } catch (LimitException refusal) {
                JsonOut.flushedLine(stream, Problem.of(refusal, request)::write);
            }
        };
    }
}
