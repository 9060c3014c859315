package dev.hitbox.io.tiled.document;

import dev.hitbox.budget.Budget;
import dev.hitbox.io.JsonStrings;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Reads the values of a JSON file's properties as JSON text, with their numbers as they are written. */
record PropertyValueParser(JsonParser json, Budget budget) {
    private static final int BYTES_PER_PART = 160;
    private static final Set<String> ITEM_KEYS = Set.of("type", "propertytype", "value");

    /** The value that the parser is at. */
    String read() {
        return switch (json.currentToken()) {
            case START_OBJECT -> JsonStrings.object(members());
            case START_ARRAY -> items();
            case VALUE_STRING -> JsonStrings.quoted(json.getString());
            default -> json.getString();
        };
    }

    private Map<String, String> members() {
        var members = new LinkedHashMap<String, String>();
        for (String key = json.nextName(); key != null; key = json.nextName()) {
            budget.reserve(BYTES_PER_PART);
            json.nextToken();
            members.put(key, read());
        }
        return members;
    }

    private String items() {
        var items = new StringJoiner(",", "[", "]");
        while (json.nextToken() != JsonToken.END_ARRAY) {
            budget.reserve(BYTES_PER_PART);
            items.add(json.currentToken() == JsonToken.START_OBJECT ? unwrapped(members()) : read());
        }
        return items.toString();
    }

    /** Tiled puts each value of a list in an object with its type. Any other object is a value itself. */
    private static String unwrapped(Map<String, String> item) {
        String value = item.get("value");
        return value != null && item.containsKey("type") && ITEM_KEYS.containsAll(item.keySet())
                ? value
                : JsonStrings.object(item);
    }
}
