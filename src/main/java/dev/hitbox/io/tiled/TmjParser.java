package dev.hitbox.io.tiled;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Violation;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.json.JsonDocument;
import dev.hitbox.io.json.JsonText;
import dev.hitbox.io.tiled.Element.MeteredReader;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.core.json.JsonFactory;

/** Reads Tiled's JSON files, old and new, into the elements that the same file would have in TMX. */
final class TmjParser {
    private final JsonParser json;
    private final InputFile file;
    private final Budget budget;
    private final PropertyValueParser values;

    private TmjParser(JsonParser json, InputFile file, Budget budget) {
        this.json = json;
        this.file = file;
        this.budget = budget;
        this.values = new PropertyValueParser(json, budget);
    }

    static Element read(InputFile file, Budget budget) {
        JsonFactory factory = JsonFactory.builder()
                .disable(TokenStreamFactory.Feature.CANONICALIZE_PROPERTY_NAMES)
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(budget.limits().nesting())
                        .maxStringLength(Integer.MAX_VALUE)
                        .maxNameLength(1000)
                        .build())
                .build();
        try (JsonParser json = factory.createParser(ObjectReadContext.empty(), new MeteredReader(file, budget))) {
            return new TmjParser(json, file, budget).parse();
        }
    }

    private Element parse() {
        try {
            return root();
        } catch (StreamReadException | StreamConstraintsException e) {
            if (json.streamReadContext().getNestingDepth() > budget.limits().nesting()) {
                throw TmxParser.tooDeep(budget);
            }
            throw invalid(e.getLocation(), JsonDocument.describe(e, file));
        }
    }

    private Element root() {
        json.nextToken();
        Element root = object("");
        if (json.nextToken() != null) {
            throw invalid(json.currentTokenLocation(), "Text follows the end of the JSON. Remove it.");
        }
        root.setTag(root.has("type") ? root.string("type") : kindOf(root));
        return root;
    }

    /** Files from before Tiled 1.0 do not say what they are. */
    private static String kindOf(Element root) {
        if (root.has("orientation")) {
            return "map";
        }
        return root.has("tilewidth") ? "tileset" : "";
    }

    private Element object(String tag) {
        Element element = newElement(tag);
        forEachKey(key -> member(element, key));
        return element;
    }

    private void member(Element element, String key) {
        switch (key) {
            case "layers" -> forEachItem(() -> layer(element.add(object("layer"))));
            case "tilesets" -> forEachItem(() -> element.add(object("tileset")));
            case "objects" -> forEachItem(() -> element.add(object("object")));
            case "chunks" -> forEachItem(() -> element.childOrAdd("data").add(object("chunk")));
            case "object", "tileset", "objectgroup", "tileoffset", "grid", "text" -> child(element, key);
            case "tiles" -> tiles(element);
            case "tileproperties" ->
                forEachKey(id -> properties(element.add(newElement("tile").set("id", id))));
            case "properties" -> properties(element);
            case "data" -> data(element.is("chunk") ? element : element.childOrAdd("data"));
            case "polygon", "polyline" -> points(element.childOrAdd(key));
            case "ellipse", "point", "capsule" -> flag(element, key);
            case "image" -> scalar(element.childOrAdd("image"), "source");
            case "imagewidth" -> scalar(element.childOrAdd("image"), "width");
            case "imageheight" -> scalar(element.childOrAdd("image"), "height");
            case "encoding", "compression" -> scalar(element.childOrAdd("data"), key);
            case "value" -> element.set(Element.JSON_VALUE, values.read());
            default -> scalar(element, key);
        }
    }

    private static void layer(Element layer) {
        switch (layer.string("type")) {
            case "tilelayer" -> {}
            case "objectgroup", "group", "imagelayer" -> layer.setTag(layer.string("type"));
            default -> throw layer.invalid("A layer's type must be tilelayer, objectgroup, group or imagelayer.");
        }
    }

    private void child(Element parent, String tag) {
        if (json.currentToken() == JsonToken.START_OBJECT || !tag.equals("text")) {
            parent.add(object(tag));
        }
        json.skipChildren();
    }

    /** Before Tiled 1.2, tiles were keyed by id. */
    private void tiles(Element tileset) {
        if (json.currentToken() == JsonToken.START_OBJECT) {
            forEachKey(id -> tileset.add(object("tile").set("id", id)));
        } else {
            forEachItem(() -> tileset.add(object("tile")));
        }
    }

    /** Before Tiled 1.2, properties were keyed by name. */
    private void properties(Element owner) {
        Element properties = owner.childOrAdd("properties");
        if (json.currentToken() == JsonToken.START_OBJECT) {
            forEachKey(name ->
                    properties.add(newElement("property").set("name", name).set(Element.JSON_VALUE, values.read())));
        } else {
            forEachItem(() -> properties.add(object("property")));
        }
    }

    private void data(Element data) {
        if (json.currentToken() == JsonToken.VALUE_STRING) {
            data.text().append(json.getString());
            return;
        }
        forEachItem(() -> {
            require(json.currentToken().isNumeric(), "a tile's number");
            data.text().append(json.getStringCharacters(), json.getStringOffset(), json.getStringLength());
            data.text().append(',');
        });
    }

    private void points(Element outline) {
        var points = new StringBuilder();
        forEachItem(() -> {
            var xy = new String[] {"?", "?"};
            forEachKey(key -> {
                if (key.equals("x") || key.equals("y")) {
                    xy[key.equals("x") ? 0 : 1] = json.getString();
                }
                json.skipChildren();
            });
            points.append(xy[0]).append(',').append(xy[1]).append(' ');
        });
        outline.set("points", points.toString());
    }

    private void flag(Element object, String shape) {
        require(json.currentToken().isBoolean(), "true or false");
        if (json.getBooleanValue()) {
            object.childOrAdd(shape);
        }
    }

    /** A list or an object is kept as its first character, which no number can be mistaken for. */
    private void scalar(Element element, String name) {
        element.set(name, json.getString());
        json.skipChildren();
    }

    /** Calls the action with the parser at each value that is not null. */
    private void forEachKey(Consumer<String> action) {
        require(json.currentToken() == JsonToken.START_OBJECT, "an object");
        for (String key = json.nextName(); key != null; key = json.nextName()) {
            if (json.nextToken() != JsonToken.VALUE_NULL) {
                action.accept(key);
            }
        }
    }

    private void forEachItem(Runnable action) {
        require(json.currentToken() == JsonToken.START_ARRAY, "a list");
        while (json.nextToken() != JsonToken.END_ARRAY) {
            action.run();
        }
    }

    private Element newElement(String tag) {
        TokenStreamLocation at = json.currentTokenLocation();
        return new Element(tag, file.name(), at.getLineNr(), at.getColumnNr(), budget);
    }

    private void require(boolean condition, String expected) {
        if (!condition) {
            throw invalid(json.currentTokenLocation(), "A Tiled file has " + expected + " here.");
        }
    }

    private static InvalidInputException invalid(@Nullable TokenStreamLocation at, String detail) {
        return new InvalidInputException(
                at == null
                        ? Violation.of(detail)
                        : Violation.at(Math.max(at.getLineNr(), 0), Math.max(at.getColumnNr(), 0), detail));
    }

    /** Reads the values of a JSON file's properties as JSON text, with their numbers as they are written. */
    private record PropertyValueParser(JsonParser json, Budget budget) {
        private static final int BYTES_PER_PART = 160;
        private static final Set<String> ITEM_KEYS = Set.of("type", "propertytype", "value");

        /** The value that the parser is at. */
        String read() {
            return switch (json.currentToken()) {
                case START_OBJECT -> JsonText.object(members());
                case START_ARRAY -> items();
                case VALUE_STRING -> JsonText.quoted(json.getString());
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
                    : JsonText.object(item);
        }
    }
}
