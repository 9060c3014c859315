package dev.hitbox.format;

import tools.jackson.core.io.JsonStringEncoder;

/** For readers that put a shape's data together as JSON text. */
public final class JsonStrings {
    private JsonStrings() {}

    public static String quoted(String text) {
        var json = new StringBuilder("\"");
        JsonStringEncoder.getInstance().quoteAsString(text, json);
        return json.append('"').toString();
    }
}
