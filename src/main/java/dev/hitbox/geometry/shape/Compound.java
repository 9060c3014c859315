package dev.hitbox.geometry.shape;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Transform;
import dev.hitbox.geometry.Vec;
import java.util.List;

/**
 * The union of some parts, turned about the origin and then moved. The parts are kept as they were sent; they may
 * touch, overlap or lie apart, and none is a compound. Without parts it is the empty shape.
 *
 * <p>It has no single core: its {@link #vertices} and {@link #radius} only enclose it. Work on {@link #placedParts}.
 *
 * @param sentIndices for each part, the index of the one that it was made from; none if no part was split or dropped
 * @param isDisjoint whether the parts are known to be polygons that meet at most at points, and so need no union
 */
public record Compound(
        List<Shape> parts, List<Integer> sentIndices, double x, double y, double angleDegrees, boolean isDisjoint)
        implements Shape {
    public static final Compound EMPTY = of(List.of());

    public Compound(List<Shape> parts, double x, double y, double angleDegrees) {
        this(parts, List.of(), x, y, angleDegrees, false);
    }

    public static Compound of(List<? extends Shape> parts) {
        return new Compound(List.copyOf(parts), 0, 0, 0);
    }

    public static Compound ofDisjoint(List<? extends Shape> polygons) {
        return new Compound(List.copyOf(polygons), List.of(), 0, 0, 0, true);
    }

    /** The index under which the caller knows a part. */
    public int sentIndex(int part) {
        return sentIndices.isEmpty() ? part : sentIndices.get(part);
    }

    private Transform transform() {
        return Transform.of(x, y, angleDegrees);
    }

    @Override
    public List<Shape> placedParts() {
        return placed(parts);
    }

    /** Puts shapes that are given in the parts' frame where they lie in the scene. */
    public List<Shape> placed(List<Shape> local) {
        return x == 0 && y == 0 && angleDegrees == 0
                ? local
                : local.stream().<Shape>map(transform()::apply).toList();
    }

    @Override
    public ShapeType type() {
        return ShapeType.COMPOUND;
    }

    /** Those of all the placed parts, or the position of the empty shape. */
    @Override
    public Points vertices() {
        return isEmpty()
                ? Points.of(x, y)
                : Points.joined(placedParts().stream().map(Shape::vertices).toList());
    }

    @Override
    public int vertexCount() {
        int count = 0;
        for (Shape part : parts) {
            count += part.vertexCount();
        }
        return count;
    }

    /** The greatest of any part. */
    @Override
    public double radius() {
        return parts.stream().mapToDouble(Shape::radius).max().orElse(0);
    }

    /** An upper bound, which counts twice what parts share. The narrow phase has the area of the union. */
    @Override
    public double area() {
        return parts.stream().mapToDouble(Shape::area).reduce(0, Double::sum);
    }

    @Override
    public boolean hasArea() {
        return parts.stream().anyMatch(Shape::hasArea);
    }

    @Override
    public boolean isEmpty() {
        return parts.isEmpty();
    }

    @Override
    public boolean isThin() {
        return !hasArea();
    }

    @Override
    public boolean isRound() {
        // Asked of every candidate pair, where a stream costs as much as a point-in-polygon test.
        for (Shape part : parts) {
            if (part.isRound()) {
                return true;
            }
        }
        return false;
    }

    @Override
    public Bounds bounds() {
        Bounds union = null;
        for (Shape part : placedParts()) {
            Bounds bounds = part.bounds();
            union = union == null ? bounds : union.union(bounds);
        }
        return union == null ? Bounds.at(anchor()) : union;
    }

    @Override
    public Vec anchor() {
        return new Vec(x, y);
    }

    @Override
    public Compound transformed(Transform by) {
        Vec at = by.apply(anchor());
        return new Compound(parts, sentIndices, at.x(), at.y(), angleDegrees + by.angleDegrees(), isDisjoint);
    }
}
