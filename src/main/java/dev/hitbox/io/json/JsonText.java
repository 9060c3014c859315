package dev.hitbox.io.json;

import java.io.StringWriter;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.exc.StreamWriteException;
import tools.jackson.core.io.JsonStringEncoder;
import tools.jackson.core.json.JsonFactory;

/** JSON as compact text, which is how a shape's {@code data} is kept. */
public final class JsonText {
    /** The text's buffer while it grows, and the set of keys that finds duplicates. */
    private static final int BYTES_PER_TOKEN = 96;

    private static final int BYTES_PER_CHARACTER = 16;
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(StreamWriteFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    /** Half of a surrogate pair, which is legal in a JSON string only as an escape. */
    private static final Pattern LONE_SURROGATE = Pattern.compile("\\p{Cs}");

    private JsonText() {}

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

    /** Any value, with its numbers digit for digit as the caller wrote them. */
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
        return LONE_SURROGATE
                .matcher(text.toString())
                .replaceAll(half -> "\\\\u" + Integer.toHexString(half.group().charAt(0)));
    }
}
