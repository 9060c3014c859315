package dev.hitbox.web.http;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.Quote;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.RequestInput;
import dev.hitbox.io.json.JsonDocument;
import dev.hitbox.io.json.JsonIn;
import dev.hitbox.io.registry.Route;
import dev.hitbox.io.text.Gzip;
import dev.hitbox.web.admission.AdmittedRequest;
import jakarta.servlet.http.HttpServletRequest;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.regex.Pattern;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.util.StringUtils;
import org.springframework.web.ErrorResponseException;

/** Opens a request's body as a form or as one file. Only a form goes by its declared type, which clients often guess. */
final class RequestBodies {
    private static final Pattern KNOWN_ENCODINGS =
            Pattern.compile("((x-)?gzip|identity|[, ])*+", Pattern.CASE_INSENSITIVE);

    private RequestBodies() {}

    static void read(HttpServletRequest request, AdmittedRequest admitted, Route<?, ?> route, RequestInput input) {
        requireKnownEncoding(request);
        Budget budget = admitted.budget();
        if (StringUtils.startsWithIgnoreCase(request.getContentType(), "multipart/")) {
            if (route.fileFields().isEmpty()) {
                throw unsupported("This route takes one JSON body, not a form. Use curl --data-binary @request.json.");
            }

            new MultipartForm(route.fileFields(), input).read(request, Gzip.unwrapUncounted(admitted.body(), budget));
            return;
        }
        String field = route.bodyField();
        InputFile body = input.open(field == null ? "" : field, null, admitted.body(), request.getCharacterEncoding());
        if (route.sceneOptions().stream().anyMatch(input.options()::has) && body.isEmpty()) {
            return;
        }
        if (field == null) {
            input.setJson(body);
        } else {
            input.addBody(body.isJsonString() ? unquoted(body, budget) : body, field);
        }
    }

    /** Generated Python clients encode a file's text as JSON wherever a route also takes JSON. */
    private static InputFile unquoted(InputFile body, Budget budget) {
        byte[] text = JsonDocument.read(body, budget, JsonIn::text).getBytes(StandardCharsets.UTF_8);
        budget.reserve(text.length);
        return InputFile.ofCounted(text, budget);
    }

    private static void requireKnownEncoding(HttpServletRequest request) {
        String encoding = String.join(",", Collections.list(request.getHeaders(HttpHeaders.CONTENT_ENCODING)));
        if (!KNOWN_ENCODINGS.matcher(encoding).matches()) {
            ErrorResponseException refusal =
                    unsupported("The Content-Encoding " + Quote.of(encoding) + " is not read here. Use gzip, or none.");
            refusal.getHeaders().set(HttpHeaders.ACCEPT_ENCODING, "gzip");
            throw refusal;
        }
    }

    private static ErrorResponseException unsupported(String detail) {
        var refusal = new ErrorResponseException(HttpStatus.UNSUPPORTED_MEDIA_TYPE);
        refusal.setDetail(detail);
        return refusal;
    }
}
