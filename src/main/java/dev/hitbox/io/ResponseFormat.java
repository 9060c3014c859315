package dev.hitbox.io;

/** The forms that an answer can take. */
public enum ResponseFormat {
    JSON("application/json"),
    CSV("text/csv;charset=UTF-8"),
    NDJSON("application/x-ndjson"),
    SVG("image/svg+xml"),
    ARROW("application/vnd.apache.arrow.stream");

    private final String contentType;

    ResponseFormat(String contentType) {
        this.contentType = contentType;
    }

    public String contentType() {
        return contentType;
    }

    /** Whether it is sent while it is computed. Any other is complete before its first byte leaves. */
    public boolean isStreamed() {
        return this == NDJSON;
    }

    /** Whether it has a place for warnings. Otherwise they go into headers. */
    public boolean holdsWarnings() {
        return this == JSON || this == NDJSON;
    }
}
