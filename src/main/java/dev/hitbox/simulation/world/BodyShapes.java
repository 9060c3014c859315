package dev.hitbox.simulation.world;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Capsule;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.simulation.request.Body;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The bodies' shapes, in world and in local coordinates. Moving a polygon or a capsule rounds each vertex anew, so its
 * {@link LocalShape} is rebuilt after each step from the vertices that an answer would give, as a resumed run's is.
 */
final class BodyShapes {
    private final Budget budget;
    private final TaggedShape[] placed;

    /** Built lazily: a circle needs one only when it meets something other than a circle. */
    private final @Nullable LocalShape[] locals;

    BodyShapes(List<Body> bodies, Budget budget) {
        this.budget = budget;
        placed = bodies.stream().map(Body::shape).toArray(TaggedShape[]::new);
        locals = new LocalShape[placed.length];
    }

    /** As the request gave it, or as {@link #moveTo} last left it. */
    TaggedShape get(int i) {
        return placed[i];
    }

    LocalShape local(int i) {
        LocalShape local = locals[i];
        if (local == null) {
            budget.reserve(PreparedShape.bytes(placed[i].shape()));
            local = buildLocal(i);
        }
        return local;
    }

    /** Takes the anchor at which a step has left a body, and returns whether its local shape was rebuilt. */
    boolean moveTo(int i, Vec anchor) {
        Shape shape = placed[i].shape();
        if (!roundsWhenMoved(shape) || anchor.minus(shape.anchor()).isZero()) {
            return false;
        }
        placed[i] = placed[i].with(local(i).at(anchor));
        buildLocal(i);
        return true;
    }

    /** The shape for an answer, between steps. */
    Shape shapeAt(int i, Vec anchor) {
        return roundsWhenMoved(placed[i].shape()) ? placed[i].shape() : local(i).at(anchor);
    }

    private LocalShape buildLocal(int i) {
        budget.spend(64L * placed[i].shape().vertexCount());
        LocalShape local = LocalShape.of(placed[i].shape());
        locals[i] = local;
        return local;
    }

    private static boolean roundsWhenMoved(Shape shape) {
        return shape instanceof Polygon || shape instanceof Capsule;
    }
}
