package dev.hitbox.io.tiled;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.Quote;
import dev.hitbox.geometry.Vec;
import dev.hitbox.io.tiled.TileData.Gid;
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
    private static final Map<String, ObjectGeometry.Kind> KINDS = Map.of(
            "ellipse", ObjectGeometry.Kind.ELLIPSE,
            "capsule", ObjectGeometry.Kind.CAPSULE,
            "point", ObjectGeometry.Kind.POINT,
            "polygon", ObjectGeometry.Kind.POLYGON,
            "polyline", ObjectGeometry.Kind.POLYLINE,
            "text", ObjectGeometry.Kind.TEXT);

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
        Element source = own.number("width") > 0 && own.number("height") > 0 ? own : base;
        return new Vec(source.number("width"), source.number("height"));
    }

    /** From the object's coordinates to the screen. Tiled projects an object first, and then turns it on the screen. */
    Affine placement(Affine projection) {
        return projection.linear().then(uprightPlacement(projection));
    }

    /** The same for a tile object, of which only the position is projected. */
    Affine uprightPlacement(Affine projection) {
        return Affine.rotation(sourceOf("rotation").number("rotation"))
                .translated(projection.apply(own.number("x"), own.number("y")));
    }

    Metadata metadata() {
        return template == null ? Metadata.of(own) : Metadata.of(own).withDefaults(Metadata.of(base));
    }

    String describe() {
        return own.has("id")
                ? "object " + id()
                : "object " + Quote.of(sourceOf("name").string("name"));
    }

    ObjectGeometry geometry(String name, Budget budget) {
        for (Element source : List.of(own, base)) {
            for (Element child : source.children()) {
                ObjectGeometry.Kind kind = KINDS.get(child.tag());
                if (kind != null) {
                    return new ObjectGeometry(kind, size(), points(child, budget), name);
                }
            }
        }
        return new ObjectGeometry(ObjectGeometry.Kind.RECTANGLE, size(), List.of(), name);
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

    /**
     * The geometry of a Tiled object, in its local coordinates.
     *
     * @param size of a rectangle, an ellipse or a capsule, which extend from (0, 0)
     * @param points of a polygon or a polyline
     * @param name what warnings call it
     */
    record ObjectGeometry(ObjectGeometry.Kind kind, Vec size, List<Vec> points, String name) {
        enum Kind {
            RECTANGLE,
            ELLIPSE,
            CAPSULE,
            POINT,
            POLYGON,
            POLYLINE,
            TEXT
        }

        static ObjectGeometry polygon(List<Vec> points, String name) {
            return new ObjectGeometry(Kind.POLYGON, Vec.ZERO, points, name);
        }

        boolean isRound() {
            return kind == Kind.ELLIPSE || kind == Kind.CAPSULE;
        }

        static ObjectGeometry rectangle(Vec size) {
            return new ObjectGeometry(Kind.RECTANGLE, size, List.of(), "");
        }
    }
}
