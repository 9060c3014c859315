package dev.hitbox.query.pairs;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Segment;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.narrowphase.ClosestPoints;
import dev.hitbox.narrowphase.Edge;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.Relation;
import dev.hitbox.narrowphase.cast.RayCast;
import dev.hitbox.narrowphase.cast.RayHit;
import dev.hitbox.narrowphase.compound.IntersectionRegion;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a pair is on a map: its shared region, else the line between its nearest points, else a point of both shapes. */
final class PairGeometry {
    private PairGeometry() {}

    /** A shape as parts with straight edges, whose polygons do not overlap. */
    static List<Shape> straightened(PreparedShape shape, Budget budget) {
        if (!shape.isCompound() && shape.shape().radius() == 0) {
            return List.of(shape.shape());
        }
        Shape filled = shape.area(budget) > 0 ? IntersectionRegion.of(shape, shape, budget) : Compound.EMPTY;
        return Stream.concat(
                        filled.placedParts().stream(),
                        shape.shape().placedParts().stream().filter(part -> !part.hasArea()))
                .toList();
    }

    /** Claims the memory of a geometry that is kept for the answer. */
    static List<Shape> kept(List<Shape> parts, Budget budget) {
        parts.forEach(part -> budget.reserve(TaggedShape.of(part).bytes()));
        return parts;
    }

    static Shape of(PairMeasure pair, PreparedShape a, PreparedShape b, Budget budget) {
        if (pair.relation() == Relation.SEPARATE) {
            ClosestPoints gap = pair.closestPoints();
            return new Segment(
                    gap.pointA().x(),
                    gap.pointA().y(),
                    gap.pointB().x(),
                    gap.pointB().y());
        }
        if (a.shape() instanceof Point || b.shape() instanceof Point) {
            return a.shape() instanceof Point ? a.shape() : b.shape();
        }
        Shape region = pair.region();
        if (!region.isEmpty()) {
            return region;
        }
        // The closest points of shapes that overlap are the ends of a push, and need not lie in both.
        Vec common = pair.relation() == Relation.OVERLAPPING ? entry(a, b, budget) : null;
        common = common == null && pair.relation() == Relation.OVERLAPPING ? entry(b, a, budget) : common;
        Vec at = common != null ? common : pair.closestPoints().pointA();
        return new Point(at.x(), at.y());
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
