package dev.hitbox.io;

import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/**
 * The keys in the first 64 KB of a JSON file, by which the formats written in JSON are told apart.
 *
 * @param keys those of the top-level object or, in a list, of its first element
 * @param type the value of that object's {@code type}, or empty
 * @param isCut whether the object goes on beyond these keys
 */
public record JsonHead(boolean isList, Set<String> keys, String type, boolean isCut) {
    /** Options of a request that are named like the members of GeoJSON, whose values are never words. They are left out. */
    private static final Set<String> OPTIONS = Set.of("coordinates", "geometry");

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_RS_CONTROL_CHAR)
            .disable(JsonFactory.Feature.CANONICALIZE_PROPERTY_NAMES)
            .build();

    static JsonHead of(byte[] utf8) {
        var keys = new HashSet<String>();
        boolean isList = false;
        String type = "";
        boolean isCut = false;
        try (JsonParser json =
                FACTORY.createParser(ObjectReadContext.empty(), new String(utf8, StandardCharsets.UTF_8))) {
            isList = json.nextToken() == JsonToken.START_ARRAY;
            boolean inObject = (isList ? json.nextToken() : json.currentToken()) == JsonToken.START_OBJECT;
            while (inObject && json.nextToken() == JsonToken.PROPERTY_NAME) {
                String key = json.currentName();
                if (key.equals("shapes")) {
                    keys.add(key);
                    // The API's own request, which needs no second look.
                    break;
                }
                boolean isWord = json.nextToken() == JsonToken.VALUE_STRING;
                if (!isWord || !type.isEmpty() || !OPTIONS.contains(key)) {
                    keys.add(key);
                }
                if (isWord && key.equals("type")) {
                    type = json.getString();
                }
                json.skipChildren();
            }
        } catch (JacksonException cutShort) {
            // The head may end anywhere, and a true fault is for the format's reader to report.
            isCut = true;
        }
        return new JsonHead(isList, keys, type, isCut);
    }

    public boolean hasAny(String... wanted) {
        return Stream.of(wanted).anyMatch(keys::contains);
    }
}
