package dev.hitbox.geometry.shape;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Transform;
import dev.hitbox.geometry.Vec;
import java.util.List;

/**
 * A shape, as the closed set of points within {@link #radius} of a core. The core is the chain through {@link
 * #vertices}, or, if the shape {@link #isFilled}, the region that they ring, less its {@link #holes}. All collision
 * maths works from this one description; a {@link Compound} is a union of such shapes.
 */
public sealed interface Shape permits Point, Circle, Aabb, Obb, Segment, Capsule, Polyline, Polygon, Compound {
    ShapeType type();

    /** At least one vertex; a ring may run either way and repeat vertices. */
    Points vertices();

    default List<Points> holes() {
        return List.of();
    }

    /** The number of vertices, those of holes included. */
    default int vertexCount() {
        int count = vertices().size();
        for (Points hole : holes()) {
            count += hole.size();
        }
        return count;
    }

    /** A compound's parts where they lie in the scene, in order; any other shape is its own only part. */
    default List<Shape> placedParts() {
        return List.of(this);
    }

    default double radius() {
        return 0;
    }

    /** Whether the vertices ring a region with area. */
    default boolean isFilled() {
        return false;
    }

    default double area() {
        return 0;
    }

    default boolean hasArea() {
        return isFilled() || radius() > 0;
    }

    /** Whether it has no points at all, and so meets nothing. */
    default boolean isEmpty() {
        return false;
    }

    /** Whether it counts as a point or a line under the default rules for touching. */
    default boolean isThin() {
        return type().isThin();
    }

    default boolean isRound() {
        return type().isRound();
    }

    default Bounds bounds() {
        return vertices().bounds().grown(radius());
    }

    /** The first position among the shape's own fields, which a translation moves with a single rounding. */
    default Vec anchor() {
        return vertices().get(0);
    }

    default Shape translated(Vec by) {
        return transformed(new Transform(by, 0, Vec.X));
    }

    Shape transformed(Transform by);
}
