package dev.hitbox.io.tiled;

import dev.hitbox.geometry.Vec;
import java.util.List;

/**
 * What a Tiled object outlines, in its own coordinates.
 *
 * @param size of a rectangle, an ellipse or a capsule, which extend from (0, 0)
 * @param points of a polygon or a polyline
 * @param name what warnings call it
 */
record Figure(Figure.Kind kind, Vec size, List<Vec> points, String name) {
    enum Kind {
        RECTANGLE,
        ELLIPSE,
        CAPSULE,
        POINT,
        POLYGON,
        POLYLINE,
        TEXT
    }

    static Figure rectangle(Vec size) {
        return new Figure(Kind.RECTANGLE, size, List.of(), "");
    }
}
