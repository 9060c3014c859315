package dev.hitbox.web.http;

import dev.hitbox.io.registry.ResponseFormat;
import dev.hitbox.option.Options;
import dev.hitbox.value.Names;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.InvalidMediaTypeException;
import org.springframework.http.MediaType;
import org.springframework.web.server.ResponseStatusException;

/** Picks an answer's format by the {@code format} option or else by the Accept header, as in RFC 9110, 12.5.1. */
final class ContentNegotiation {
    private static final Set<String> ACCEPTING_JSON = Set.of("", "*/*", ResponseFormat.JSON.contentType());

    private static final Comparator<MediaType> SPECIFICITY =
            Comparator.comparingInt(range -> (range.isWildcardType() ? 0 : 1) + (range.isWildcardSubtype() ? 0 : 1));

    private ContentNegotiation() {}

    /** Of formats with equal quality, the one named most specifically wins, and then the first offered. */
    static ResponseFormat choose(Options options, HttpServletRequest request, List<ResponseFormat> offered) {
        ResponseFormat asked = options.find(ResponseFormat.OPTION);
        if (asked != null) {
            if (!offered.contains(asked)) {
                throw ResponseFormat.OPTION.fault(
                        "This route has no " + Names.label(asked) + " answer. " + choices(offered));
            }
            return asked;
        }
        String accept = String.join(",", Collections.list(request.getHeaders(HttpHeaders.ACCEPT)));
        try {
            return ACCEPTING_JSON.contains(accept)
                    ? ResponseFormat.JSON
                    : best(MediaType.parseMediaTypes(accept), offered);
        } catch (InvalidMediaTypeException e) {
            return ResponseFormat.JSON;
        }
    }

    private static ResponseFormat best(List<MediaType> accepted, List<ResponseFormat> offered) {
        record Match(ResponseFormat format, MediaType range) {}
        return offered.stream()
                .flatMap(format -> accepted.stream()
                        .filter(range -> range.includes(MediaType.valueOf(format.contentType())))
                        .max(SPECIFICITY)
                        .map(range -> new Match(format, range))
                        .stream())
                .filter(match -> match.range.getQualityValue() > 0)
                .max(Comparator.comparing(
                        Match::range,
                        Comparator.comparingDouble(MediaType::getQualityValue).thenComparing(MediaType::isConcrete)))
                .map(Match::format)
                .orElseThrow(() -> new ResponseStatusException(
                        HttpStatus.NOT_ACCEPTABLE, "Accept names no type that this route gives. " + choices(offered)));
    }

    private static String choices(List<ResponseFormat> offered) {
        return offered.stream()
                .map(format -> Names.label(format) + " (" + format.contentType() + ")")
                .collect(Collectors.joining(", ", "Ask for one of: ", "."));
    }
}
