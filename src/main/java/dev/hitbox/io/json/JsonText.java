package dev.hitbox.io.json;

import java.io.StringWriter;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.exc.StreamWriteException;
import tools.jackson.core.json.JsonFactory;

/** Any JSON value as compact text, with its numbers digit for digit as the caller wrote them. */
public final class JsonText {
    /** The text's buffer while it grows, and the set of keys that finds duplicates. */
    private static final int BYTES_PER_TOKEN = 96;

    private static final int BYTES_PER_CHARACTER = 16;
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(StreamWriteFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private JsonText() {}

    public static String read(JsonIn in) {
        var text = new StringWriter();
        JsonParser parser = in.parser();
        try (var held = in.budget().hold(0);
                JsonGenerator copy = FACTORY.createGenerator(ObjectWriteContext.empty(), text)) {
            for (JsonToken token = parser.currentToken(); ; token = parser.nextToken()) {
                held.add(BYTES_PER_TOKEN + (long) BYTES_PER_CHARACTER * parser.getStringLength());
                in.budget().spend(16);
                if (token == JsonToken.PROPERTY_NAME) {
                    in.reserveKey(parser.currentName());
                }
                if (token.isNumeric()) {
                    copy.writeNumber(parser.getString());
                } else {
                    copy.copyCurrentEvent(parser);
                }
                if (copy.streamWriteContext().inRoot()) {
                    break;
                }
            }
        } catch (StreamWriteException e) {
            throw in.duplicate("This key");
        }
        return escapeSurrogates(text.toString());
    }

    /** Half of a surrogate pair is legal in a JSON string, but only as an escape. */
    private static String escapeSurrogates(String json) {
        var escaped = new StringBuilder(json.length());
        json.codePoints().forEach(c -> {
            if (Character.getType(c) == Character.SURROGATE) {
                escaped.append("\\u").append(Integer.toHexString(c));
            } else {
                escaped.appendCodePoint(c);
            }
        });
        return escaped.toString();
    }
}
