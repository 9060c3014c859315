package dev.hitbox.web;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.io.Names;
import dev.hitbox.io.Option;
import dev.hitbox.io.Options;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.InvalidMediaTypeException;
import org.springframework.http.MediaType;
import org.springframework.web.server.ResponseStatusException;

/** The forms that an answer can take. */
enum ResponseFormat {
    JSON("application/json"),
    CSV("text/csv;charset=UTF-8"),
    NDJSON("application/x-ndjson"),
    SVG("image/svg+xml");

    private final String contentType;

    ResponseFormat(String contentType) {
        this.contentType = contentType;
    }

    String contentType() {
        return contentType;
    }

    /** The {@code format} option decides, or else the Accept header; JSON is always offered, and wins a tie. */
    static ResponseFormat choose(Options options, @Nullable String accept, List<ResponseFormat> offered) {
        if (options.has(Option.FORMAT)) {
            ResponseFormat asked = options.choice(Option.FORMAT, JSON);
            if (!offered.contains(asked)) {
                throw InvalidInputException.at(
                        "/format", "This route has no " + Names.label(asked) + " answer. " + choices(offered));
            }
            return asked;
        }
        if (accept == null || accept.isBlank() || accept.equals("*/*") || accept.equals(JSON.contentType)) {
            return JSON;
        }
        return negotiate(accept, offered);
    }

    private static ResponseFormat negotiate(String accept, List<ResponseFormat> offered) {
        List<MediaType> accepted;
        try {
            accepted = MediaType.parseMediaTypes(accept);
        } catch (InvalidMediaTypeException e) {
            return JSON;
        }
        return offered.stream()
                .filter(format -> format.preference(accepted) > 0)
                .max(Comparator.comparingDouble(format -> format.preference(accepted)))
                .orElseThrow(() -> new ResponseStatusException(
                        HttpStatus.NOT_ACCEPTABLE, "Accept names no type that this route gives. " + choices(offered)));
    }

    /** The quality of the most specific range that covers this format, a little raised if it is named outright. */
    private double preference(List<MediaType> accepted) {
        MediaType own = MediaType.valueOf(contentType);
        return accepted.stream()
                .filter(range -> range.includes(own))
                .max(Comparator.comparing(MediaType::isConcrete))
                .map(range -> range.getQualityValue() * (range.isConcrete() ? 1.0001 : 1))
                .orElse(0.0);
    }

    private static String choices(List<ResponseFormat> offered) {
        return offered.stream()
                .map(format -> Names.label(format) + " (" + format.contentType + ")")
                .collect(Collectors.joining(", ", "Ask for one of: ", "."));
    }
}
