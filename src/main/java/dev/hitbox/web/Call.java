package dev.hitbox.web;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.Stopwatch.Phase;
import dev.hitbox.error.Quote;
import dev.hitbox.error.Warnings;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.Names;
import dev.hitbox.io.Option;
import dev.hitbox.io.Options;
import dev.hitbox.io.json.JsonOut;
import dev.hitbox.io.json.QueryReader;
import dev.hitbox.io.svg.Picture;
import dev.hitbox.io.svg.RenderContext;
import dev.hitbox.io.text.Gzip;
import dev.hitbox.web.admission.AdmittedRequest;
import dev.hitbox.web.problem.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.web.server.ResponseStatusException;

/** One request as a controller sees it: its options and body, its budget, and the way to answer it. */
final class Call {
    private final HttpServletRequest request;
    private final HttpServletResponse response;
    private final AdmittedRequest admitted;
    private final Budget budget;
    private final boolean mayCompress;
    private final Warnings warnings = new Warnings();

    Call(HttpServletRequest request, HttpServletResponse response, AdmittedRequest admitted, boolean mayCompress) {
        this.request = request;
        this.response = response;
        this.mayCompress = mayCompress;
        this.admitted = admitted;
        this.budget = admitted.budget();
    }

    Budget budget() {
        return budget;
    }

    Warnings warnings() {
        return warnings;
    }

    /** The query string's options, of those that the route knows. Reading a JSON body adds its own. */
    Options options(Names<Option> known) {
        var options = new Options(known);
        QueryString.read(request.getQueryString(), options);
        return options;
    }

    QueryReader reader(Options options) {
        return new QueryReader(options, budget, warnings);
    }

    boolean isMultipart() {
        String type = request.getContentType();
        return type != null && type.regionMatches(true, 0, "multipart/", 0, "multipart/".length());
    }

    /** The body, recognised by its content rather than its declared type, which curl and browsers guess. */
    InputFile body() {
        if (isMultipart()) {
            throw unsupported("This route takes one JSON body, not a form. Use curl --data-binary @request.json.");
        }
        return InputFile.open(null, bytes(), request.getCharacterEncoding(), budget);
    }

    /** The files of a multipart body, whose other parts are added to the options. */
    Uploads uploads(Set<String> fileParts, Options options) {
        // The parts count towards the body's limit as they are read, so the wrapping is counted apart from them.
        return new Uploads(request, Gzip.content(bytes(), budget.forAnotherThread()), fileParts, options, budget);
    }

    private InputStream bytes() {
        String encoding = request.getHeader(HttpHeaders.CONTENT_ENCODING);
        if (encoding != null && !encoding.toLowerCase(Locale.ROOT).matches("((x-)?gzip|identity|[, ])*+")) {
            throw unsupported("The Content-Encoding " + Quote.of(encoding) + " is not read here. Use gzip, or none.");
        }
        return admitted.body();
    }

    /** Waits for a large request's turn now: before the body is taken, or before a stream can no longer be refused. */
    void turnLarge() {
        admitted.turnLarge();
    }

    /** Ask once the body is read, since it may hold the option. The first offered is JSON. */
    ResponseFormat format(Options options, ResponseFormat... offered) {
        // A bad option for a picture is a fault whether or not one is drawn.
        RenderContext.of(options, budget);
        return ResponseFormat.choose(options, request.getHeader(HttpHeaders.ACCEPT), List.of(offered));
    }

    /** Answers with one JSON object of these members and the warnings. */
    void answer(Consumer<JsonOut> members) {
        answer(ResponseFormat.JSON, stream -> JsonOut.line(stream, members.andThen(out -> out.warnings(warnings))));
    }

    void answer(ResponseFormat format, Consumer<OutputStream> writer) {
        response.setContentType(format.contentType());
        if (format == ResponseFormat.SVG) {
            response.setHeader("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'");
        }
        try {
            OutputStream stream = admitted.answer();
            if (mayCompress && admitted.isLarge() && FastGzip.isAccepted(request)) {
                FastGzip.send(response, stream, writer);
            } else {
                writer.accept(stream);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Answers with a picture, which is finished before any of it is sent. */
    void draw(Options options, Function<RenderContext, Picture> painter) {
        budget.stopwatch().enter(Phase.WRITE);
        Picture picture = painter.apply(RenderContext.of(options, budget));
        sendWarningsAsHeaders();
        answer(ResponseFormat.SVG, picture::write);
    }

    /** For a format with no place for warnings: each goes into a header, percent-encoded beyond plain ASCII. */
    void sendWarningsAsHeaders() {
        warnings.list().stream()
                .limit(4)
                .forEach(warning -> response.addHeader("Hitbox-Warning", Quote.ascii(warning, 1000)));
    }

    /** What a failure would be answered with, for a stream that has to carry it as its last line. */
    Problem problem(Throwable failure) {
        return Problem.of(failure, request);
    }

    private static ResponseStatusException unsupported(String detail) {
        return new ResponseStatusException(HttpStatus.UNSUPPORTED_MEDIA_TYPE, detail);
    }
}
