package dev.hitbox.io;

import java.util.Map;
import java.util.StringJoiner;
import tools.jackson.core.io.JsonStringEncoder;

/** For readers that put a shape's data together as JSON text. */
public final class JsonStrings {
    private JsonStrings() {}

    /** The values are JSON already. */
    public static String object(Map<String, String> members) {
        var json = new StringJoiner(",", "{", "}");
        members.forEach((key, value) -> json.add(quoted(key) + ":" + value));
        return json.toString();
    }

    public static String quoted(String text) {
        var json = new StringBuilder("\"");
        JsonStringEncoder.getInstance().quoteAsString(text, json);
        return json.append('"').toString();
    }
}
