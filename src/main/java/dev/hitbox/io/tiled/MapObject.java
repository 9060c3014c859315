package dev.hitbox.io.tiled;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.Quote;
import dev.hitbox.geometry.Vec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringTokenizer;
import org.jspecify.annotations.Nullable;

/**
 * An object, with what it does not state taken from its template.
 *
 * @param base the template's object, or the object itself if it has no template
 * @param template the template's root
 */
record MapObject(Element own, Element base, @Nullable Element template) {
    private static final Map<String, Figure.Kind> KINDS = Map.of(
            "ellipse", Figure.Kind.ELLIPSE,
            "capsule", Figure.Kind.CAPSULE,
            "point", Figure.Kind.POINT,
            "polygon", Figure.Kind.POLYGON,
            "polyline", Figure.Kind.POLYLINE,
            "text", Figure.Kind.TEXT);

    static MapObject of(Element object, Bundle bundle) {
        if (object.string("template").isEmpty()) {
            return new MapObject(object, object, null);
        }
        Element template = bundle.template(object);
        Element base = template.child("object");
        if (base == null) {
            throw template.fault("The template has no object. Save it again from Tiled.");
        }
        return new MapObject(object, base, template);
    }

    /** Maps from before Tiled 0.11 have none. */
    @Nullable
    String id() {
        return own.has("id") ? Long.toString(own.whole("id")) : null;
    }

    /** 0 unless this is a tile object. */
    int gid() {
        Element source = hasOwnTile() ? own : base;
        return Gid.of(source.whole("gid"), source);
    }

    /** The file whose tilesets the gid counts in. */
    Element gidScope(Element map) {
        return template == null || hasOwnTile() ? map : template;
    }

    /** As in Tiled, an instance's size counts only if it has both sides. */
    Vec size() {
        Element source = own.number("width") > 0 && own.number("height") > 0 ? own : base;
        return new Vec(source.number("width"), source.number("height"));
    }

    /** From the object's coordinates to its layer's. */
    Affine placement() {
        return Affine.rotation(stating("rotation").number("rotation")).moved(own.number("x"), own.number("y"));
    }

    Labels labels() {
        return template == null ? Labels.of(own) : Labels.of(own).over(Labels.of(base));
    }

    String describe() {
        return own.has("id")
                ? "object " + id()
                : "object " + Quote.of(stating("name").string("name"));
    }

    Figure figure(String name, Budget budget) {
        for (Element source : List.of(own, base)) {
            for (Element child : source.children()) {
                Figure.Kind kind = KINDS.get(child.tag());
                if (kind != null) {
                    return new Figure(kind, size(), points(child, budget), name);
                }
            }
        }
        return new Figure(Figure.Kind.RECTANGLE, size(), List.of(), name);
    }

    private static List<Vec> points(Element outline, Budget budget) {
        budget.spend(8L * outline.string("points").length());
        var points = new ArrayList<Vec>();
        for (var pairs = new StringTokenizer(outline.string("points")); pairs.hasMoreTokens(); ) {
            String[] xy = pairs.nextToken().split(",", 2);
            points.add(new Vec(
                    outline.parse("A vertex's x", xy[0]), outline.parse("A vertex's y", xy.length > 1 ? xy[1] : "")));
            budget.requireVerticesFit(points.size());
        }
        return points;
    }

    private Element stating(String attribute) {
        return own.has(attribute) ? own : base;
    }

    /** Tiled takes an instance's gid of 0 to mean the template's. */
    private boolean hasOwnTile() {
        return own.number("gid") != 0;
    }
}
