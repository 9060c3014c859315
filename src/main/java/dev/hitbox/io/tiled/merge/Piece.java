package dev.hitbox.io.tiled.merge;

import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.jts.JtsShapes;
import dev.hitbox.geometry.shape.Tags;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.util.GeometryFixer;

/** One input of a union. */
record Piece(Points ring, double centerX, double centerY, Tags tags, Piece.Kind kind) {
    enum Kind {
        /** Part of a polygonal coverage: such pieces share only whole edges, which cancel. */
        CELL,
        /** Axis-aligned, so that such pieces cross only at exact points. */
        BOX,
        OTHER
    }

    static Piece of(Points ring, Tags tags, Kind kind) {
        Vec center = ring.bounds().center();
        return new Piece(ring, center.x(), center.y(), tags, kind);
    }

    /** A valid JTS geometry. A ring may touch itself, which JTS does not allow. */
    Geometry geometry() {
        Geometry polygon = JtsShapes.FACTORY.createPolygon(JtsShapes.toClosedRing(ring));
        return ring.isStrictlyConvexRing() || polygon.isValid() ? polygon : GeometryFixer.fix(polygon);
    }
}
