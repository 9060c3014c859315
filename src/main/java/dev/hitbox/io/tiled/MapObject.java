package dev.hitbox.io.tiled;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.Quote;
import dev.hitbox.geometry.Vec;
import dev.hitbox.io.tiled.Collider.Figure;
import dev.hitbox.io.tiled.TileData.Gid;
import dev.hitbox.value.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringTokenizer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An object, with what it does not state taken from its template.
 *
 * @param base the template's object, or the object itself if it has no template
 * @param template the template's root
 */
record MapObject(Element own, Element base, @Nullable Element template) {
    private static final Map<String, Figure> FIGURES =
            Stream.of(Figure.values()).collect(Collectors.toMap(Names::label, figure -> figure));

    static MapObject of(Element object, MapFiles files) {
        if (object.string("template").isEmpty()) {
            return new MapObject(object, object, null);
        }
        Element template = files.template(object);
        Element base = template.child("object");
        if (base == null) {
            throw template.invalid("The template has no object. Save it again from Tiled.");
        }
        return new MapObject(object, base, template);
    }

    /** Maps from before Tiled 0.11 have none. */
    @Nullable
    String id() {
        return own.has("id") ? Long.toString(own.integer("id")) : null;
    }

    /** 0 unless this is a tile object. */
    int gid() {
        Element source = hasOwnTile() ? own : base;
        return Gid.of(source.integer("gid"), source);
    }

    /** The file whose tilesets the gid counts in. */
    Element gidScope(Element map) {
        return template == null || hasOwnTile() ? map : template;
    }

    /** As in Tiled, an instance's size counts only if it has both sides. */
    Vec size() {
        return (own.number("width") > 0 && own.number("height") > 0 ? own : base).vector("width", "height");
    }

    /** From a tile object's coordinates to the screen. Only its position is projected. */
    Affine uprightPlacement(Affine projection) {
        return Affine.rotation(sourceOf("rotation").number("rotation"))
                .translated(projection.apply(own.vector("x", "y")));
    }

    Metadata metadata() {
        return template == null ? Metadata.of(own) : Metadata.of(own).withDefaults(Metadata.of(base));
    }

    String describe() {
        return own.has("id")
                ? "object " + id()
                : "object " + Quote.of(sourceOf("name").string("name"));
    }

    /** For an object that is no tile. Tiled projects it first, and then turns it on the screen. */
    Collider collider(String name, Affine projection, Budget budget) {
        Affine placement = projection.linear().then(uprightPlacement(projection));
        Element mark = Stream.concat(own.children().stream(), base.children().stream())
                .filter(child -> FIGURES.containsKey(child.tag()))
                .findFirst()
                .orElse(own);
        Figure figure = FIGURES.getOrDefault(mark.tag(), Figure.RECTANGLE);
        return new Collider(
                figure,
                size(),
                figure == Figure.RECTANGLE ? List.of() : points(mark, budget),
                name,
                placement,
                metadata());
    }

    private static List<Vec> points(Element outline, Budget budget) {
        budget.spend(8L * outline.string("points").length());
        var points = new ArrayList<Vec>();
        for (var pairs = new StringTokenizer(outline.string("points")); pairs.hasMoreTokens(); ) {
            String[] xy = pairs.nextToken().split(",", 2);
            points.add(new Vec(
                    outline.parseNumber("A vertex's x", xy[0]),
                    outline.parseNumber("A vertex's y", xy.length > 1 ? xy[1] : "")));
            budget.requireVerticesFit(points.size());
        }
        return points;
    }

    private Element sourceOf(String attribute) {
        return own.has(attribute) ? own : base;
    }

    /** Tiled takes an instance's gid of 0 to mean the template's. */
    private boolean hasOwnTile() {
        return own.number("gid") != 0;
    }
}
