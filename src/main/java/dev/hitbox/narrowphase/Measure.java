package dev.hitbox.narrowphase;

import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Shape;

/** What queries ask about two shapes: on the plane of a {@link NarrowPhase}, or on the Earth. Neither may be empty. */
public interface Measure {
    Tolerance tolerance();

    Relation relation(PreparedShape a, PreparedShape b);

    /** The relation of a point to a shape. */
    default Relation relation(double x, double y, PreparedShape shape) {
        return relation(PreparedShape.of(new Point(x, y)), shape);
    }

    boolean collides(PreparedShape a, PreparedShape b, Touching touching);

    /** The gap, 0 unless the shapes are separate, if it is at most {@code limit}; else something greater. */
    double distance(PreparedShape a, PreparedShape b, double limit);

    ClosestPoints closestPoints(PreparedShape a, PreparedShape b);

    /** The shape's area, counting once what a compound's parts share. */
    double area(PreparedShape shape);

    /**
     * For a caller that knows the relation. Shapes that touch only thanks to the caller's tolerance still share area;
     * those within rounding share none.
     */
    double intersectionArea(PreparedShape a, PreparedShape b, Relation relation);

    /** As a polygon or a compound of polygons, for shapes that share some area. */
    Shape intersection(PreparedShape a, PreparedShape b);

    /** Whether no part of {@code inner} lies outside {@code outer}. */
    boolean contains(PreparedShape outer, PreparedShape inner);

    /** On each axis, the shorter move that parts the shapes' bounds; zero or less where they are apart already. */
    Vec boundsOverlap(PreparedShape a, PreparedShape b);

    default Contact contact(PreparedShape a, PreparedShape b, Touching touching) {
        return contact(a, b, touching, relation(a, b), closestPoints(a, b));
    }

    /** For a caller that knows the area of intersection. */
    default double iou(PreparedShape a, PreparedShape b, double shared) {
        return shared > 0 ? Math.min(1, shared / (area(a) + area(b) - shared)) : 0;
    }

    /** For a caller that knows the relation and the closest points. */
    default Contact contact(
            PreparedShape a, PreparedShape b, Touching touching, Relation relation, ClosestPoints points) {
        boolean meet = relation != Relation.SEPARATE;
        double area = intersectionArea(a, b, relation);
        return new Contact(
                touching.collides(relation, a.shape(), b.shape()),
                relation,
                meet ? 0 : points.distance(),
                relation == Relation.OVERLAPPING ? Math.max(0, -points.distance()) : 0,
                points.normal(),
                points.pointA(),
                points.pointB(),
                area,
                iou(a, b, area),
                meet && contains(b, a),
                meet && contains(a, b),
                boundsOverlap(a, b));
    }
}
