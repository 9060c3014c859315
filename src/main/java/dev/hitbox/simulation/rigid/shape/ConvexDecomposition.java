package dev.hitbox.simulation.rigid.shape;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Polyline;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.convex.Convex;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Cuts a shape into convex pieces whose union it is. Only the pieces of different parts of a compound can overlap. */
final class ConvexDecomposition {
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
