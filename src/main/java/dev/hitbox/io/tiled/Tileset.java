package dev.hitbox.io.tiled;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.Quote;
import dev.hitbox.geometry.Vec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A tileset. A tile is worked out when it is first used. */
final class Tileset {
    private static final int BYTES_PER_VERTEX = 48;

    private final Element element;
    private final Bundle bundle;
    private final Budget budget;
    private final Notes notes;
    private final Vec offset;
    private final boolean isOneImage;
    /** Old JSON files describe a tile in two places. */
    private final Map<Long, List<Element>> described = new HashMap<>();

    private final Map<Long, Tile> used = new HashMap<>();

    Tileset(Element element, Bundle bundle, Budget budget, Notes notes) {
        this.element = element;
        this.bundle = bundle;
        this.budget = budget;
        this.notes = notes;
        Element shift = element.child("tileoffset");
        offset = shift == null ? Vec.ZERO : new Vec(shift.number("x"), shift.number("y"));
        isOneImage = element.child("image") != null;
        for (Element tile : element.children("tile")) {
            budget.reserve(160);
            described.computeIfAbsent(tile.whole("id"), id -> new ArrayList<>()).add(tile);
        }
    }

    Vec offset() {
        return offset;
    }

    boolean keepsAspect() {
        return element.string("fillmode").equals("preserve-aspect-fit");
    }

    boolean fitsGrid() {
        return element.string("tilerendersize").equals("grid");
    }

    /** Where a tile object's (x, y) lies in it, as fractions of its size from the top left. */
    Vec anchor() {
        return switch (element.string("objectalignment")) {
            case "topleft" -> new Vec(0, 0);
            case "top" -> new Vec(0.5, 0);
            case "topright" -> new Vec(1, 0);
            case "left" -> new Vec(0, 0.5);
            case "center" -> new Vec(0.5, 0.5);
            case "right" -> new Vec(1, 0.5);
            case "bottomleft", "unspecified", "" -> new Vec(0, 1);
            case "bottom" -> new Vec(0.5, 1);
            case "bottomright" -> new Vec(1, 1);
            default ->
                throw element.fault("Unknown objectalignment " + Quote.of(element.string("objectalignment"))
                        + ". Choose one in Tiled's properties of the tileset.");
        };
    }

    Tile tile(long id) {
        return used.computeIfAbsent(id, this::read);
    }

    private Tile read(long id) {
        String name = "tile " + id + " of tileset " + Quote.of(element.string("name"));
        List<Element> descriptions = described.getOrDefault(id, List.of());
        if (descriptions.isEmpty() && element.has("tilecount") && (!isOneImage || id >= element.whole("tilecount"))) {
            notes.add("A tile that its tileset lacks was taken as one without collision shapes", name);
        }
        Labels labels = Labels.NONE;
        for (Element description : descriptions) {
            budget.spend(32L * labels.properties().size());
            labels = Labels.of(description).over(labels);
        }
        budget.reserve(256 + labels.bytes());
        return new Tile(this, sizeOf(descriptions), labels, partsOf(descriptions, name, labels));
    }

    /** In a collection of images each tile has its own size: that of its image, or of a part of it. */
    private Vec sizeOf(List<Element> descriptions) {
        for (Element tile : descriptions) {
            Element image = tile.child("image");
            if (image != null && image.has("width")) {
                Element sized = tile.number("width") > 0 ? tile : image;
                return new Vec(sized.positive("width"), sized.positive("height"));
            }
            if (image != null) {
                notes.add(
                        "An image of unstated size was given its tileset's tile size",
                        Quote.of(image.string("source")));
            }
        }
        return new Vec(element.positive("tilewidth"), element.positive("tileheight"));
    }

    private List<Tile.Part> partsOf(List<Element> descriptions, String name, Labels tileLabels) {
        return descriptions.stream()
                .flatMap(tile -> tile.children("objectgroup").stream())
                .flatMap(group -> group.children("object").stream())
                .map(object -> part(MapObject.of(object, bundle), name, tileLabels))
                .toList();
    }

    private Tile.Part part(MapObject object, String name, Labels tileLabels) {
        Element grid = element.child("grid");
        if (grid != null && grid.string("orientation").equals("isometric")) {
            throw grid.fault("The collision shapes of " + name + " are isometric. Only orthogonal ones can be read.");
        }
        if (object.gid() != 0) {
            throw object.own().fault("A collision shape of " + name + " is itself a tile. Draw its outline instead.");
        }
        var part = new Tile.Part(
                object.figure(name, budget), object.placement(), object.labels().over(tileLabels));
        budget.reserve(384
                + part.labels().bytes()
                + (long) BYTES_PER_VERTEX * part.figure().points().size());
        return part;
    }
}
