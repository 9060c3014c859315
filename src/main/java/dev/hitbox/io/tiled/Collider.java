package dev.hitbox.io.tiled;

import dev.hitbox.geometry.Vec;
import java.util.List;

/**
 * A collision object: a figure in its local coordinates, and where that lies.
 *
 * @param size of a rectangle, an ellipse or a capsule, which extend from (0, 0)
 * @param points of a polygon or a polyline
 * @param name what warnings call it
 * @param placement from its local coordinates to its parent's
 */
record Collider(Figure figure, Vec size, List<Vec> points, String name, Affine placement, Metadata metadata) {
    /** In TMX, all but a rectangle are marked by a child element of that name. */
    enum Figure {
        RECTANGLE,
        ELLIPSE,
        CAPSULE,
        POINT,
        POLYGON,
        POLYLINE,
        TEXT
    }

    Collider transformed(Affine next) {
        return new Collider(figure, size, points, name, placement.then(next), metadata);
    }

    Collider with(Metadata other) {
        return new Collider(figure, size, points, name, placement, other);
    }

    boolean isRound() {
        return figure == Figure.ELLIPSE || figure == Figure.CAPSULE;
    }
}
