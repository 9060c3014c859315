package dev.hitbox.web.http;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Quote;
import dev.hitbox.option.Options;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Reads options from a query string. */
final class QueryString {
    private QueryString() {}

    static void read(@Nullable String query, Options options) {
        for (String pair : query == null ? new String[0] : query.split("&", -1)) {
            if (!pair.isEmpty()) {
                String[] parts = pair.split("=", 2);
                options.putFromQuery(decode(parts[0]), parts.length == 1 ? "" : decode(parts[1]));
            }
        }
    }

    private static String decode(String text) {
        try {
            return URLDecoder.decode(text, StandardCharsets.UTF_8);
        } catch (IllegalArgumentException e) {
            throw InvalidInputException.of(Quote.of(text) + " in the query string has a stray %. Write it as %25.");
        }
    }
}
