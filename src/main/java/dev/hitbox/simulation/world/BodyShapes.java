package dev.hitbox.simulation.world;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Capsule;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.simulation.Body;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The bodies' shapes. A polygon or a capsule is stated by several positions, each rounded anew when it moves. So its
 * {@link LocalShape} is made again after each step, from the vertices that an answer would give.
 */
final class BodyShapes {
    private final Budget budget;
    private final TaggedShape[] stated;

    /** Made when first asked for, which a circle's is only when it meets something other than a circle. */
    private final @Nullable LocalShape[] figures;

    BodyShapes(List<Body> bodies, Budget budget) {
        this.budget = budget;
        stated = bodies.stream().map(Body::shape).toArray(TaggedShape[]::new);
        figures = new LocalShape[stated.length];
    }

    /** As the request gave it, or as it was last {@linkplain #restate restated}. */
    TaggedShape stated(int i) {
        return stated[i];
    }

    LocalShape get(int i) {
        LocalShape figure = figures[i];
        if (figure == null) {
            budget.reserve(PreparedShape.bytes(stated[i].shape()));
            figure = make(i);
        }
        return figure;
    }

    /** Takes the anchor at which a step has left a body, and returns whether its figure was made again. */
    boolean restate(int i, Vec anchor) {
        Shape shape = stated[i].shape();
        if (!roundsWhenMoved(shape) || anchor.minus(shape.anchor()).isZero()) {
            return false;
        }
        stated[i] = stated[i].with(get(i).at(anchor));
        make(i);
        return true;
    }

    /** The shape for an answer, between steps. */
    Shape shapeAt(int i, Vec anchor) {
        return roundsWhenMoved(stated[i].shape()) ? stated[i].shape() : get(i).at(anchor);
    }

    private LocalShape make(int i) {
        budget.spend(64L * stated[i].shape().vertexCount());
        LocalShape figure = LocalShape.of(stated[i].shape());
        figures[i] = figure;
        return figure;
    }

    private static boolean roundsWhenMoved(Shape shape) {
        return shape instanceof Polygon || shape instanceof Capsule;
    }
}
