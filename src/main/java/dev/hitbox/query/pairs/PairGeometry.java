package dev.hitbox.query.pairs;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Earth;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Segment;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.narrowphase.Edge;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.Relation;
import dev.hitbox.narrowphase.cast.RayCast;
import dev.hitbox.narrowphase.cast.RayHit;
import dev.hitbox.narrowphase.compound.IntersectionRegion;
import dev.hitbox.narrowphase.geodesic.GeodesicMeasure;
import dev.hitbox.scene.Scene;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a pair is on a map: its shared region, else the line between its nearest points, else a point of both shapes. */
final class PairGeometry {
    private PairGeometry() {}

    /** A shape with all its lengths in the units of its coordinates. */
    private static PreparedShape drawn(Scene scene, int row, Budget budget) {
        PreparedShape shape = scene.prepared(row);
        return scene.isLonLat() ? GeodesicMeasure.polygonal(shape, budget) : shape;
    }

    /** A shape as parts with straight edges, whose polygons do not overlap. */
    static List<Shape> straightened(Scene scene, int row, Budget budget) {
        PreparedShape shape = drawn(scene, row, budget);
        if (!shape.isCompound() && shape.shape().radius() == 0) {
            return withinRange(shape.shape(), scene, budget).placedParts();
        }
        Shape filled = shape.area(budget) > 0 ? IntersectionRegion.of(shape, shape, budget) : Compound.EMPTY;
        return Stream.concat(
                        withinRange(filled, scene, budget).placedParts().stream(),
                        shape.shape().placedParts().stream().filter(part -> !part.hasArea()))
                .toList();
    }

    /** Claims the memory of a geometry that is kept for the answer. */
    static List<Shape> kept(List<Shape> parts, Budget budget) {
        parts.forEach(part -> budget.reserve(TaggedShape.of(part).bytes()));
        return parts;
    }

    static Shape of(PairMeasure pair, PairsQuery query, int first, int second, Budget budget) {
        if (pair.relation() == Relation.SEPARATE) {
            Vec from = pair.closestPoints().pointA();
            Vec to = pair.closestPoints().pointB();
            return query.shapes().isLonLat() && Math.abs(to.x() - from.x()) > 180
                    ? acrossAntimeridian(from, to)
                    : new Segment(from.x(), from.y(), to.x(), to.y());
        }
        Shape one = query.shapes().shape(first);
        Shape other = query.second().shape(second);
        if (one instanceof Point || other instanceof Point) {
            return one instanceof Point ? one : other;
        }
        Shape region = pair.region();
        if (!region.isEmpty()) {
            return withinRange(region, query.shapes(), budget);
        }
        PreparedShape a = drawn(query.shapes(), first, budget);
        PreparedShape b = drawn(query.second(), second, budget);
        // The closest points of shapes that overlap are the ends of a push, and need not lie in both.
        Vec common = pair.relation() == Relation.OVERLAPPING ? entry(a, b, budget) : null;
        common = common == null && pair.relation() == Relation.OVERLAPPING ? entry(b, a, budget) : common;
        Vec at = common != null ? common : pair.closestPoints().pointA();
        return new Point(at.x(), at.y());
    }

    /** A region with what lies past ±180°, as part of a circle can, moved to the other side. */
    private static Shape withinRange(Shape region, Scene scene, Budget budget) {
        if (!scene.isLonLat() || !region.hasArea() || region.bounds().magnitude() <= 180) {
            return region;
        }
        PreparedShape earth = PreparedShape.of(Aabb.of(new Bounds(-180, -90, 180, 90)));
        return Compound.ofDisjoint(IntStream.of(0, -360, 360)
                .mapToObj(east -> PreparedShape.of(region.translated(new Vec(east, 0))))
                .flatMap(copy -> IntersectionRegion.of(copy, earth, budget).placedParts().stream())
                .toList());
    }

    /** A line, cut in two there as RFC 7946 asks. */
    private static Shape acrossAntimeridian(Vec from, Vec to) {
        double edge = Math.copySign(180, from.x());
        double east = Earth.wrapped(to.x() - from.x());
        double y = from.y() + (east == 0 ? 0 : (to.y() - from.y()) * (edge - from.x()) / east);
        return Compound.of(List.of(new Segment(from.x(), from.y(), edge, y), new Segment(-edge, y, to.x(), to.y())));
    }

    /** The first point at which the parts of a shape that have no area meet another shape, by a ray along each edge. */
    private static @Nullable Vec entry(PreparedShape shape, PreparedShape other, Budget budget) {
        for (PreparedShape part : shape.components(budget).list()) {
            for (int i = 0; !part.shape().hasArea() && i < part.outline().size(); i++) {
                Edge edge = part.outline().edge(i);
                RayHit hit = RayCast.first(
                        other, edge.from(), edge.vector().unit(), edge.length(), Tolerance.ROUNDING, budget);
                if (hit != null) {
                    return hit.point();
                }
            }
        }
        return null;
    }
}
