package dev.hitbox.simulation.rigid.shape;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Obb;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.narrowphase.convex.Convex;
import java.util.ArrayList;
import java.util.List;

/**
 * A body's convex pieces about its centroid, with its mass properties.
 *
 * @param centroid in the coordinates of the shape as it was sent
 * @param gyration the radius of gyration: the moment of inertia is the mass times its square
 * @param size see {@link #sizeOf}
 * @param reach the greatest {@link Piece#reach}; 0 for a circle, whose outline turning does not move
 * @param radius of the circle about the centroid that holds the whole shape
 */
public record BodyShape(PieceSet pieces, Vec centroid, double gyration, double size, double reach, double radius) {
    /**
     * The shape must have area. Its pieces take the ids from {@code firstId} on.
     *
     * @param seam the fraction of its size within which its pieces are flush
     */
    public static BodyShape of(Shape shape, Piece.Owner owner, int firstId, double seam, Budget budget) {
        List<Convex> placed = ConvexDecomposition.of(shape, budget);
        Vec middle = middle(shape);
        Moments moments = moments(shape, moved(placed, middle.negated()), budget);
        Vec centroid = isSymmetric(shape) ? middle : middle.plus(moments.centroid());
        var pieces = new ArrayList<Piece>(placed.size());
        double reach = 0;
        double radius = 0;
        for (Convex convex : moved(placed, centroid.negated())) {
            Piece piece = Piece.of(firstId + pieces.size(), owner, convex);
            pieces.add(piece);
            reach = Math.max(reach, piece.reach());
            radius = Math.max(radius, piece.reach() + convex.radius());
        }
        double size = sizeOf(shape);
        double gyration = Math.sqrt(Math.max(moments.gyrationSquared(), size * size / 4));
        return new BodyShape(new PieceSet(pieces, seam * size, budget), centroid, gyration, size, reach, radius);
    }

    /** The centroid of a shape with area. */
    public static Vec centroidOf(Shape shape, Budget budget) {
        Vec middle = middle(shape);
        return isSymmetric(shape)
                ? middle
                : middle.plus(budget.scoped(
                                own -> moments(shape, moved(ConvexDecomposition.of(shape, own), middle.negated()), own))
                        .centroid());
    }

    /**
     * The length that a body's tolerances are fractions of: about half the thickness of its thinnest part with area.
     */
    public static double sizeOf(Shape shape) {
        return shape.placedParts().stream()
                .filter(Shape::hasArea)
                .mapToDouble(BodyShape::halfThickness)
                .min()
                .orElse(0);
    }

    private static double halfThickness(Shape part) {
        if (!part.isFilled()) {
            return part.radius();
        }
        double perimeter = part.vertices().perimeter()
                + part.holes().stream().mapToDouble(Points::perimeter).reduce(0, Double::sum);
        // Half the shorter side of the rectangle with this area and perimeter, if there is one.
        double mean = perimeter / 4;
        return part.area() / (2 * (mean + Math.sqrt(Math.max(0, mean * mean - part.area()))));
    }

    private static boolean isSymmetric(Shape shape) {
        return !(shape instanceof Polygon || shape instanceof Compound);
    }

    private static Vec middle(Shape shape) {
        return shape instanceof Obb ? shape.anchor() : shape.vertices().bounds().center();
    }

    private static Moments moments(Shape shape, List<Convex> pieces, Budget budget) {
        return shape.placedParts().size() > 1 ? Moments.ofUnion(pieces, budget) : Moments.ofDisjoint(pieces);
    }

    private static List<Convex> moved(List<Convex> pieces, Vec by) {
        return pieces.stream()
                .map(piece -> Convex.hull(piece.vertices().translated(by), piece.radius()))
                .toList();
    }
}
