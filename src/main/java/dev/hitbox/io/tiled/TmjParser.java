package dev.hitbox.io.tiled;

import dev.hitbox.budget.Budget;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.json.JsonDocument;
import dev.hitbox.io.json.JsonIn;
import dev.hitbox.io.json.JsonText;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Consumer;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.json.JsonFactory;

/** Reads Tiled's JSON files, old and new, into the elements that the same file would have in TMX. */
final class TmjParser {
    private static final int BYTES_PER_VALUE = 160;
    private static final Set<String> ITEM_KEYS = Set.of("type", "propertytype", "value");

    private final JsonIn in;
    private final JsonParser json;
    private final InputFile file;

    private TmjParser(JsonIn in, InputFile file) {
        this.in = in;
        this.json = in.parser();
        this.file = file;
    }

    static Element read(InputFile file, Budget budget) {
        JsonParser parser = JsonFactory.builder()
                .disable(TokenStreamFactory.Feature.CANONICALIZE_PROPERTY_NAMES)
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(budget.limits().nesting())
                        .maxStringLength(Integer.MAX_VALUE)
                        .maxNameLength(1000)
                        .build())
                .build()
                .createParser(ObjectReadContext.empty(), Element.metered(file, budget));
        Element root = JsonDocument.read(file, parser, budget, in -> new TmjParser(in, file).object(""));
        // Files from before Tiled 1.0 do not say what they are.
        String guess = root.has("orientation") ? "map" : root.has("tilewidth") ? "tileset" : "";
        root.setTag(root.has("type") ? root.string("type") : guess);
        return root;
    }

    private Element object(String tag) {
        Element element = newElement(tag);
        forEachKey(key -> member(element, key));
        return element;
    }

    private void member(Element element, String key) {
        switch (key) {
            case "layers" -> in.elements(() -> layer(element.add(object("layer"))));
            case "tilesets" -> in.elements(() -> element.add(object("tileset")));
            case "objects" -> in.elements(() -> element.add(object("object")));
            case "chunks" -> in.elements(() -> element.childOrAdd("data").add(object("chunk")));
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
            case "value" -> element.set(Element.JSON_VALUE, value());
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
            in.elements(() -> tileset.add(object("tile")));
        }
    }

    /** Before Tiled 1.2, properties were keyed by name. */
    private void properties(Element owner) {
        Element properties = owner.childOrAdd("properties");
        if (json.currentToken() == JsonToken.START_OBJECT) {
            forEachKey(name ->
                    properties.add(newElement("property").set("name", name).set(Element.JSON_VALUE, value())));
        } else {
            in.elements(() -> properties.add(object("property")));
        }
    }

    private void data(Element data) {
        if (json.currentToken() == JsonToken.VALUE_STRING) {
            data.text().append(json.getString());
            return;
        }
        in.elements(() -> {
            if (!json.currentToken().isNumeric()) {
                throw in.expected("a tile's number");
            }
            data.text().append(json.getStringCharacters(), json.getStringOffset(), json.getStringLength());
            data.text().append(',');
        });
    }

    private void points(Element outline) {
        var points = new StringBuilder();
        in.elements(() -> {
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
        if (in.flag()) {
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
        in.members(key -> {
            if (!in.isNull()) {
                action.accept(key);
            }
        });
    }

    private Element newElement(String tag) {
        TokenStreamLocation at = json.currentTokenLocation();
        return new Element(tag, file.name(), at.getLineNr(), at.getColumnNr(), in.budget());
    }

    /** A property's value as JSON text, with its numbers as they are written. */
    private String value() {
        in.budget().reserve(BYTES_PER_VALUE);
        return switch (json.currentToken()) {
            case START_OBJECT -> JsonText.object(members());
            case START_ARRAY -> {
                var items = new StringJoiner(",", "[", "]");
                in.elements(() -> items.add(json.hasToken(JsonToken.START_OBJECT) ? item() : value()));
                yield items.toString();
            }
            case VALUE_STRING -> JsonText.quoted(json.getString());
            default -> json.getString();
        };
    }

    private Map<String, String> members() {
        var members = new LinkedHashMap<String, String>();
        in.members(key -> members.put(key, value()));
        return members;
    }

    /** Tiled puts each value of a list in an object with its type. Any other object is a value itself. */
    private String item() {
        in.budget().reserve(BYTES_PER_VALUE);
        Map<String, String> item = members();
        String value = item.get("value");
        boolean wrapped = item.containsKey("type") && ITEM_KEYS.containsAll(item.keySet());
        return value != null && wrapped ? value : JsonText.object(item);
    }
}
