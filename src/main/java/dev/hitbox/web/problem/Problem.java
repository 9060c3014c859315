package dev.hitbox.web.problem;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.LimitException;
import dev.hitbox.error.Violation;
import dev.hitbox.io.json.JsonOut;
import dev.hitbox.ops.RequestId;
import dev.hitbox.web.admission.AdmittedRequest;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.SocketTimeoutException;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.ErrorResponse;

/**
 * An RFC 9457 problem document, and the one place that says which failure gets which.
 *
 * @param logged what the log gets in place of the detail, which may quote the caller
 */
public record Problem(HttpStatus status, String detail, List<Violation> errors, String logged) {
    /** Operators set this logger's level by name. */
    private static final Logger LOG = LoggerFactory.getLogger("dev.hitbox.web.Problem");

    private static final String RETRY_AFTER_SECONDS = "1";

    public static final Problem DISPLACED = new Problem(
            HttpStatus.SERVICE_UNAVAILABLE,
            "The service is full, and this body paused or trickled (hitbox.admission.upload-pause), so another request"
                    + " took its place. Send it again shortly, in one go.");

    /** For a detail that holds nothing of the caller's. */
    public Problem(HttpStatus status, String detail) {
        this(status, detail, List.of(), detail);
    }

    public static Problem of(Throwable failure, HttpServletRequest request) {
        if (failure instanceof InvalidInputException invalid) {
            return new Problem(
                    HttpStatus.BAD_REQUEST,
                    String.valueOf(invalid.getMessage()),
                    invalid.violations(),
                    "The input is invalid.");
        }
        if (failure instanceof LimitException limit) {
            return new Problem(statusOf(limit), String.valueOf(limit.getMessage()), List.of(), limit.redacted());
        }
        if (failure instanceof ErrorResponse refusal) {
            return ofFramework(refusal);
        }
        if (failure instanceof IOException || failure instanceof UncheckedIOException) {
            return ofConnection(failure, request);
        }
        LOG.error("A request failed", failure);
        return of(HttpStatus.INTERNAL_SERVER_ERROR);
    }

    private static HttpStatus statusOf(LimitException limit) {
        return switch (limit.kind()) {
            case INPUT -> HttpStatus.CONTENT_TOO_LARGE;
            case WORK, MEMORY -> HttpStatus.UNPROCESSABLE_CONTENT;
            case ABANDONED -> HttpStatus.BAD_REQUEST;
            case BUSY -> HttpStatus.SERVICE_UNAVAILABLE;
        };
    }

    /** For a refusal of which only the status is known. */
    public static Problem of(HttpStatus status) {
        return new Problem(
                status,
                switch (status) {
                    case BAD_REQUEST ->
                        "The request is not well-formed HTTP, or was cut short. Percent-encode the URL, keep it and the"
                                + " headers under their limit (server.max-http-request-header-size), and send the"
                                + " whole body.";
                    case NOT_FOUND -> "There is no such route. /swagger-ui.html lists them.";
                    case METHOD_NOT_ALLOWED -> "Use POST for the routes under /v1, and GET for the others.";
                    case REQUEST_TIMEOUT ->
                        "The body paused for too long (server.tomcat.connection-timeout), or took longer to arrive than"
                                + " its limit (hitbox.limits.upload). Gzip it or split it.";
                    case INTERNAL_SERVER_ERROR ->
                        "This is a fault in the service. Please report it with the requestId.";
                    default -> "The request uses a part of HTTP that is not served here. Send plain HTTP/1.1.";
                });
    }

    private static Problem ofFramework(ErrorResponse refusal) {
        HttpStatus status = HttpStatus.valueOf(refusal.getStatusCode().value());
        return switch (status) {
            case NOT_FOUND -> of(status);
            case METHOD_NOT_ALLOWED ->
                new Problem(status, "This route takes " + refusal.getHeaders().getFirst(HttpHeaders.ALLOW) + ".");
            default ->
                new Problem(status, String.valueOf(refusal.getBody().getDetail()), List.of(), status.getReasonPhrase());
        };
    }

    private static Problem ofConnection(Throwable failure, HttpServletRequest request) {
        if (AdmittedRequest.wasUploadDisplaced(request)) {
            return DISPLACED;
        }
        boolean slow = NestedExceptionUtils.getMostSpecificCause(failure) instanceof SocketTimeoutException;
        return of(slow ? HttpStatus.REQUEST_TIMEOUT : HttpStatus.BAD_REQUEST);
    }

    /** Takes the place of whatever has been written, none of which may have been sent. */
    public void send(HttpServletResponse response) throws IOException {
        LOG.info("Answered {}: {}", status.value(), logged);
        response.resetBuffer();
        response.setStatus(status.value());
        response.setHeader(HttpHeaders.CONTENT_ENCODING, null);
        response.setCharacterEncoding((String) null);
        response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
        if (status == HttpStatus.SERVICE_UNAVAILABLE) {
            response.setHeader(HttpHeaders.RETRY_AFTER, RETRY_AFTER_SECONDS);
        }
        JsonOut.line(response.getOutputStream(), this::write);
    }

    public void write(JsonOut out) {
        out.number("status", status.value());
        out.text("title", status.getReasonPhrase());
        out.text("detail", detail);
        if (!errors.isEmpty()) {
            out.objects("errors", errors, violation -> write(out, violation));
        }
        out.text("requestId", RequestId.current());
    }

    private static void write(JsonOut out, Violation violation) {
        out.text("pointer", violation.pointer());
        out.text("file", violation.file());
        if (violation.line() > 0) {
            out.number("line", violation.line());
        }
        if (violation.column() > 0) {
            out.number("column", violation.column());
        }
        out.text("detail", violation.detail());
    }
}
