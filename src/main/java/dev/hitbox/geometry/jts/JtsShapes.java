package dev.hitbox.geometry.jts;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Polyline;
import dev.hitbox.geometry.shape.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryCollection;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.GeometryFilter;
import org.locationtech.jts.geom.LinearRing;

/** Converts between shapes and JTS's geometries. Nothing is validated, and a third ordinate is dropped. */
public final class JtsShapes {
    public static final GeometryFactory FACTORY = new GeometryFactory();

    private JtsShapes() {}

    /** A collection is a compound of its members that are not empty, and an empty geometry is the empty shape. */
    public static Shape toShape(Geometry geometry) {
        var parts = new ArrayList<Shape>();
        geometry.apply((GeometryFilter) member -> {
            if (!member.isEmpty() && !(member instanceof GeometryCollection)) {
                parts.add(toPart(member));
            }
        });
        return parts.size() == 1 && !(geometry instanceof GeometryCollection) ? parts.get(0) : Compound.of(parts);
    }

    private static Shape toPart(Geometry geometry) {
        if (geometry instanceof org.locationtech.jts.geom.Polygon polygon) {
            var holes = new ArrayList<Points>();
            for (int i = 0; i < polygon.getNumInteriorRing(); i++) {
                if (!polygon.getInteriorRingN(i).isEmpty()) {
                    holes.add(toOpenRing(polygon.getInteriorRingN(i)));
                }
            }
            return new Polygon(toOpenRing(polygon.getExteriorRing()), List.copyOf(holes));
        }
        Points points = toPoints(geometry.getCoordinates(), geometry.getNumPoints());
        return points.size() == 1 ? new Point(points.x(0), points.y(0)) : new Polyline(points);
    }

    /** The vertices without the closing one. */
    public static Points toOpenRing(LinearRing ring) {
        return toPoints(ring.getCoordinates(), ring.getNumPoints() - 1);
    }

    private static Points toPoints(Coordinate[] coordinates, int count) {
        var xy = new double[2 * count];
        for (int i = 0; i < count; i++) {
            // Adding 0 turns −0 into 0, as every reader does.
            xy[2 * i] = coordinates[i].x + 0.0;
            xy[2 * i + 1] = coordinates[i].y + 0.0;
        }
        return Points.of(xy);
    }

    /** The core of a shape that {@linkplain Shape#isFilled is filled}, and is no compound. */
    public static org.locationtech.jts.geom.Polygon toPolygon(Shape filled) {
        LinearRing[] holes = filled.holes().stream()
                .map(hole -> FACTORY.createLinearRing(toClosedRing(hole)))
                .toArray(LinearRing[]::new);
        return FACTORY.createPolygon(FACTORY.createLinearRing(toClosedRing(filled.vertices())), holes);
    }

    /** The vertices, and the first one again. */
    public static Coordinate[] toClosedRing(Points ring) {
        var closed = new Coordinate[ring.size() + 1];
        Arrays.setAll(closed, i -> new Coordinate(ring.x(i % ring.size()) + 0.0, ring.y(i % ring.size()) + 0.0));
        return closed;
    }

    /** Those of an empty geometry are the origin. */
    static Bounds bounds(Geometry geometry) {
        Envelope box = geometry.getEnvelopeInternal();
        return box.isNull()
                ? Bounds.at(Vec.ZERO)
                : new Bounds(box.getMinX(), box.getMinY(), box.getMaxX(), box.getMaxY());
    }
}
