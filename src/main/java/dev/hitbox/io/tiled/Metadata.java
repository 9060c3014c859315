package dev.hitbox.io.tiled;

import static dev.hitbox.io.json.JsonText.object;
import static dev.hitbox.io.json.JsonText.quoted;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The name, class and custom properties of an object or a tile.
 *
 * @param properties each value as JSON
 */
record Metadata(String name, String type, Map<String, String> properties) {
    static final Metadata NONE = new Metadata("", "", Map.of());

    /** Writing them as JSON takes several copies, for which no memory is reserved. */
    private static final int MAX_CHARACTERS = 1 << 20;

    private static final Pattern JSON_NUMBER =
            Pattern.compile("-?(?:0|[1-9][0-9]{0,30})(?:\\.[0-9]{1,30})?(?:[eE][-+]?[0-9]{1,2})?");

    /** Tiled 1.9 alone wrote class for type. */
    static Metadata of(Element element) {
        String name = element.string("name");
        String type = element.string(element.string("type").isEmpty() ? "class" : "type");
        long characters = element.children("properties").stream()
                .mapToLong(Element::textLength)
                .sum();
        if (characters + name.length() + type.length() > MAX_CHARACTERS) {
            throw element.invalid(
                    "The name, class and properties have more than " + MAX_CHARACTERS + " characters. Shorten them.");
        }
        return new Metadata(name, type, propertiesOf(element));
    }

    /** This metadata, with whatever it lacks taken from {@code base}. */
    Metadata withDefaults(Metadata base) {
        var merged = new TreeMap<>(base.properties);
        merged.putAll(properties);
        return new Metadata(name.isEmpty() ? base.name : name, type.isEmpty() ? base.type : type, merged);
    }

    /** An upper estimate of the heap size. */
    long bytes() {
        long bytes = 2L * (name.length() + type.length());
        for (var property : properties.entrySet()) {
            bytes +=
                    128 + 2L * (property.getKey().length() + property.getValue().length());
        }
        return bytes;
    }

    /** A shape's data, or null if there is none. */
    @Nullable
    String json() {
        var members = new LinkedHashMap<String, String>();
        if (!name.isEmpty()) {
            members.put("name", quoted(name));
        }
        if (!type.isEmpty()) {
            members.put("class", quoted(type));
        }
        if (!properties.isEmpty()) {
            members.put("properties", object(properties));
        }
        // An escape in a JSON file can give half of a surrogate pair, which no answer could carry raw.
        return members.isEmpty() ? null : new String(object(members).getBytes(UTF_8), UTF_8);
    }

    private static Map<String, String> propertiesOf(Element owner) {
        var values = new TreeMap<String, String>();
        for (Element properties : owner.children("properties")) {
            properties.children("property").forEach(property -> values.put(property.string("name"), value(property)));
        }
        return values;
    }

    private static String value(Element property) {
        if (property.has(Element.JSON_VALUE)) {
            return property.string(Element.JSON_VALUE);
        }
        String text = property.has("value")
                ? property.string("value")
                : property.text().toString();
        return switch (property.string("type")) {
            case "class" -> object(propertiesOf(property));
            case "list" ->
                property.children("item").stream().map(Metadata::value).collect(Collectors.joining(",", "[", "]"));
            case "bool" -> String.valueOf(text.equalsIgnoreCase("true") || text.equals("1"));
            case "int", "float", "object" ->
                text.isEmpty() ? "0" : JSON_NUMBER.matcher(text).matches() ? text : quoted(text);
            default -> quoted(text);
        };
    }
}
