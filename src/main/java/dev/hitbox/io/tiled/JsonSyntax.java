package dev.hitbox.io.tiled;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Violation;
import dev.hitbox.io.InputFile;
import dev.hitbox.io.json.Parsers;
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
final class JsonSyntax {
    private final JsonParser json;
    private final @Nullable String file;
    private final Budget budget;
    private final JsonValues values;

    private JsonSyntax(JsonParser json, @Nullable String file, Budget budget) {
        this.json = json;
        this.file = file;
        this.budget = budget;
        this.values = new JsonValues(json, budget);
    }

    static Element read(InputFile document, Budget budget) {
        JsonFactory factory = JsonFactory.builder()
                .disable(TokenStreamFactory.Feature.CANONICALIZE_PROPERTY_NAMES)
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(budget.limits().nesting())
                        .maxStringLength(Integer.MAX_VALUE)
                        .maxNameLength(1000)
                        .build())
                .build();
        try (JsonParser json = factory.createParser(ObjectReadContext.empty(), new MeteredText(document, budget))) {
            return new JsonSyntax(json, document.name(), budget).root();
        } catch (StreamReadException | StreamConstraintsException e) {
            if (e.getOriginalMessage().startsWith("Document nesting depth")) {
                throw XmlSyntax.tooDeep(budget);
            }
            throw fault(e.getLocation(), Parsers.complaint(e));
        }
    }

    private Element root() {
        json.nextToken();
        Element root = object("");
        if (json.nextToken() != null) {
            throw fault(json.currentTokenLocation(), "Text follows the end of the JSON. Remove it.");
        }
        root.retag(root.has("type") ? root.string("type") : kindOf(root));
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
        Element element = here(tag);
        forEachKey(key -> member(element, key));
        return element;
    }

    private void member(Element element, String key) {
        switch (key) {
            case "layers" -> forEachItem(() -> layer(element.add(object("layer"))));
            case "tilesets" -> forEachItem(() -> element.add(object("tileset")));
            case "objects" -> forEachItem(() -> element.add(object("object")));
            case "chunks" -> forEachItem(() -> element.open("data").add(object("chunk")));
            case "object", "tileset", "objectgroup", "tileoffset", "grid", "text" -> child(element, key);
            case "tiles" -> tiles(element);
            case "tileproperties" ->
                forEachKey(id -> properties(element.add(here("tile").set("id", id))));
            case "properties" -> properties(element);
            case "data" -> data(element.is("chunk") ? element : element.open("data"));
            case "polygon", "polyline" -> points(element.open(key));
            case "ellipse", "point", "capsule" -> flag(element, key);
            case "image" -> scalar(element.open("image"), "source");
            case "imagewidth" -> scalar(element.open("image"), "width");
            case "imageheight" -> scalar(element.open("image"), "height");
            case "encoding", "compression" -> scalar(element.open("data"), key);
            case "value" -> element.set(Labels.JSON_VALUE, values.read());
            default -> scalar(element, key);
        }
    }

    private static void layer(Element layer) {
        switch (layer.string("type")) {
            case "tilelayer" -> {}
            case "objectgroup", "group", "imagelayer" -> layer.retag(layer.string("type"));
            default -> throw layer.fault("A layer's type must be tilelayer, objectgroup, group or imagelayer.");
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
        Element properties = owner.open("properties");
        if (json.currentToken() == JsonToken.START_OBJECT) {
            forEachKey(
                    name -> properties.add(here("property").set("name", name).set(Labels.JSON_VALUE, values.read())));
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
            object.open(shape);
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

    private Element here(String tag) {
        TokenStreamLocation at = json.currentTokenLocation();
        return new Element(tag, file, at.getLineNr(), at.getColumnNr(), budget);
    }

    private void require(boolean holds, String expected) {
        if (!holds) {
            throw fault(json.currentTokenLocation(), "A Tiled file has " + expected + " here.");
        }
    }

    private static InvalidInputException fault(@Nullable TokenStreamLocation at, String detail) {
        return new InvalidInputException(
                at == null
                        ? Violation.of(detail)
                        : Violation.at(Math.max(at.getLineNr(), 0), Math.max(at.getColumnNr(), 0), detail));
    }
}
