package dev.hitbox.io.tiled;

import dev.hitbox.geometry.Vec;
import java.util.List;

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
