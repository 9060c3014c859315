package dev.hitbox.io.shape;

import dev.hitbox.scene.Attributes;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** Reads the members of JSON objects as the values that {@link Attributes} hold. */
final class DataAttributes {
    private static final JsonFactory FACTORY = new JsonFactory();

    private DataAttributes() {}

    /** The keys of a shape's {@code data}, after those of its {@code properties}, as Tiled's are, which they replace. */
    static void read(String data, Predicate<String> wanted, BiConsumer<String, @Nullable Object> found) {
        if (data.contains("\"properties\":{")) {
            members(data, "properties"::equals, (key, value) -> {
                if (value instanceof Attributes.Json properties) {
                    members(properties.text(), wanted, found);
                }
            });
        }
        members(data, wanted, found);
    }

    /** Passes on the wanted members of a valid JSON value, if it is an object. */
    private static void members(String json, Predicate<String> wanted, BiConsumer<String, @Nullable Object> found) {
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), json)) {
            parser.nextToken();
            for (String key = parser.nextName(); key != null; key = parser.nextName()) {
                parser.nextToken();
                if (wanted.test(key)) {
                    found.accept(key, value(parser, json));
                }
                parser.skipChildren();
            }
        }
    }

    private static @Nullable Object value(JsonParser parser, String json) {
        return switch (parser.currentToken()) {
            case VALUE_NULL -> null;
            case VALUE_STRING -> parser.getString();
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            case VALUE_NUMBER_INT ->
                parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER
                        ? new Attributes.Json(parser.getString())
                        : (Object) parser.getLongValue();
            case VALUE_NUMBER_FLOAT ->
                Double.isFinite(parser.getDoubleValue())
                        ? (Object) parser.getDoubleValue()
                        : new Attributes.Json(parser.getString());
            default -> {
                int from = (int) parser.currentTokenLocation().getCharOffset();
                int last = (int) parser.skipChildren().currentTokenLocation().getCharOffset();
                yield new Attributes.Json(json.substring(from, last + 1));
            }
        };
    }
}
