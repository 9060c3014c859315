package dev.hitbox.io.tiled.merge;

import static java.util.stream.Collectors.partitioningBy;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.jts.JtsShapes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.locationtech.jts.algorithm.InteriorPointArea;
import org.locationtech.jts.algorithm.locate.SimplePointInAreaLocator;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Polygon;

/**
 * Keeps out of a union the holes that the other operand cannot reach, and puts them back afterwards. Most vertices of a
 * large, mostly solid layer are in such holes, which every level of a cascade would otherwise node again.
 */
final class DistantHoles {
    /** The holes of one polygon, and a point inside one of them. */
    private record Removed(List<LinearRing> rings, Coordinate inside) {}

    private final List<Removed> removed = new ArrayList<>();
    private final Budget budget;

    DistantHoles(Budget budget) {
        this.budget = budget;
    }

    /** The polygons without those holes whose bounds lie clear of {@code reach}. */
    List<Polygon> remove(List<Polygon> polygons, Envelope reach) {
        return polygons.stream().map(polygon -> remove(polygon, reach)).toList();
    }

    private Polygon remove(Polygon polygon, Envelope reach) {
        budget.spend(16L * polygon.getNumInteriorRing());
        Map<Boolean, List<LinearRing>> byReach =
                holes(polygon).collect(partitioningBy(hole -> reach.intersects(hole.getEnvelopeInternal())));
        List<LinearRing> distant = byReach.getOrDefault(false, List.of());
        if (distant.isEmpty()) {
            return polygon;
        }
        removed.add(new Removed(
                distant, InteriorPointArea.getInteriorPoint(JtsShapes.FACTORY.createPolygon(distant.get(0)))));
        return withHoles(polygon, byReach.getOrDefault(true, List.of()).stream());
    }

    /** A polygon of the union, with the holes of all the polygons that went into it. */
    Polygon restore(Polygon polygon) {
        List<Removed> own =
                removed.stream().filter(holes -> covers(polygon, holes.inside)).toList();
        return own.isEmpty()
                ? polygon
                : withHoles(
                        polygon, Stream.concat(holes(polygon), own.stream().flatMap(holes -> holes.rings.stream())));
    }

    private boolean covers(Polygon polygon, Coordinate point) {
        boolean near = polygon.getEnvelopeInternal().covers(point);
        budget.spend(near ? polygon.getNumPoints() : 1);
        return near && SimplePointInAreaLocator.containsPointInPolygon(point, polygon);
    }

    private static Stream<LinearRing> holes(Polygon polygon) {
        return IntStream.range(0, polygon.getNumInteriorRing()).mapToObj(polygon::getInteriorRingN);
    }

    private static Polygon withHoles(Polygon polygon, Stream<LinearRing> holes) {
        return JtsShapes.FACTORY.createPolygon(polygon.getExteriorRing(), holes.toArray(LinearRing[]::new));
    }
}
