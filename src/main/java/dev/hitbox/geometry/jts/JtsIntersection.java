package dev.hitbox.geometry.jts;

import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Shape;
import java.util.List;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.operation.overlayng.OverlayNG;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;

/** The intersection of unions of straight-edged, filled shapes, as polygons that share no area. */
public final class JtsIntersection {
    private JtsIntersection() {}

    public static List<Shape> of(List<Shape> a, List<Shape> b) {
        return PolygonOverlay.polygonsOf(() -> OverlayNGRobust.overlay(union(a), union(b), OverlayNG.INTERSECTION));
    }

    /** For a union that lies wholly in the other. */
    public static List<Shape> ofOne(List<Shape> inner) {
        return inner.size() == 1
                ? List.of(new Polygon(inner.get(0).vertices(), inner.get(0).holes()))
                : PolygonOverlay.polygonsOf(() -> union(inner));
    }

    private static Geometry union(List<Shape> shapes) {
        Geometry all = PolygonOverlay.geometry(shapes);
        return shapes.size() <= 1 ? all : OverlayNGRobust.union(all);
    }
}
