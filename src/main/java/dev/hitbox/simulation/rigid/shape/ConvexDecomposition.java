package dev.hitbox.simulation.rigid.shape;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Capsule;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Polyline;
import dev.hitbox.geometry.shape.Segment;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.convex.Convex;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Cuts a shape into convex pieces whose union it is. Only the pieces of different parts of a compound can overlap. */
public final class ConvexDecomposition {
    private ConvexDecomposition() {}

    /** The memory of a {@link Piece} for each stays reserved. */
    static List<Convex> of(Shape shape, Budget budget) {
        var pieces = new ArrayList<Convex>();
        for (Shape part : shape.placedParts()) {
            cut(part, budget, convex -> {
                budget.reserve(Piece.bytes(convex));
                pieces.add(convex);
            });
        }
        return pieces;
    }

    /** The pieces as shapes. */
    public static List<Shape> shapes(Shape shape, Budget budget) {
        return of(shape, budget).stream().map(ConvexDecomposition::shape).toList();
    }

    private static Shape shape(Convex piece) {
        Vec first = piece.vertices().get(0);
        Vec last = piece.vertices().get(piece.size() - 1);
        if (piece.size() > 2) {
            return new Polygon(piece.vertices(), List.of());
        }
        return piece.radius() > 0
                ? new Capsule(first.x(), first.y(), last.x(), last.y(), piece.radius())
                : new Segment(first.x(), first.y(), last.x(), last.y());
    }

    private static void cut(Shape shape, Budget budget, Consumer<Convex> out) {
        budget.spend(64L * shape.vertexCount());
        if (shape instanceof Polyline && shape.vertexCount() > 2) {
            Points chain = shape.vertices();
            for (int i = 1; i < chain.size(); i++) {
                out.accept(Convex.hull(Points.of(List.of(chain.get(i - 1), chain.get(i))), 0));
            }
        } else if (shape instanceof Polygon polygon && !PreparedShape.of(shape).isNearlyConvex()) {
            SlabDecomposition.cut(polygon, budget, out);
        } else {
            out.accept(Convex.of(shape));
        }
    }
}
