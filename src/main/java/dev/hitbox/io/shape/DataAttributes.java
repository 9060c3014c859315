package dev.hitbox.io.shape;

import dev.hitbox.scene.Attributes;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** Takes attributes from the keys of a shape's {@code data}, and from those of its {@code properties}, as Tiled's are. */
record DataAttributes(String json, Predicate<String> wanted, BiConsumer<String, @Nullable Object> found) {
    private static final JsonFactory FACTORY = new JsonFactory();

    /** The text is an object. Its own keys are passed on last, so that they replace those of its properties. */
    void read() {
        if (json.contains("\"properties\":{")) {
            read(true);
        }
        read(false);
    }

    private void read(boolean inProperties) {
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), json)) {
            parser.nextToken();
            for (String key = parser.nextName(); key != null; key = parser.nextName()) {
                JsonToken token = parser.nextToken();
                if (!inProperties && wanted.test(key)) {
                    found.accept(key, value(parser));
                } else if (inProperties && key.equals("properties") && token == JsonToken.START_OBJECT) {
                    new DataAttributes(text(parser), wanted, found).read(false);
                } else {
                    parser.skipChildren();
                }
            }
        }
    }

    private @Nullable Object value(JsonParser parser) {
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
            default -> new Attributes.Json(text(parser));
        };
    }

    /** The list or object that the parser is at the start of. */
    private String text(JsonParser parser) {
        int from = (int) parser.currentTokenLocation().getCharOffset();
        parser.skipChildren();
        return json.substring(from, (int) parser.currentTokenLocation().getCharOffset() + 1);
    }
}
