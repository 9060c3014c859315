package dev.hitbox.io.registry;

import dev.hitbox.option.Option;
import dev.hitbox.option.ValueType.Choice;

/** The forms that an answer can take. */
public enum ResponseFormat {
    JSON("application/json"),
    CSV("text/csv;charset=UTF-8"),
    NDJSON("application/x-ndjson"),
    SVG("image/svg+xml"),
    ARROW("application/vnd.apache.arrow.stream"),
    GEOJSON("application/geo+json");

    public static final Option<ResponseFormat> OPTION = new Option<>(
            "format",
            Choice.of(ResponseFormat.class),
            "The form of the answer, in place of the `Accept` header. JSON by default.");

    private final String contentType;

    ResponseFormat(String contentType) {
        this.contentType = contentType;
    }

    public String contentType() {
        return contentType;
    }

    /** Whether it has a place for warnings. Otherwise they go into headers. */
    public boolean holdsWarnings() {
        return this == JSON || this == NDJSON || this == GEOJSON;
    }
}
