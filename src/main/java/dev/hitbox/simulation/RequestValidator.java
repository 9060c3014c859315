package dev.hitbox.simulation;

import static dev.hitbox.simulation.SimulationRequest.SMALLEST;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.LimitException;
import dev.hitbox.error.Quote;
import dev.hitbox.error.Violation;
import dev.hitbox.error.Violations;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.narrowphase.PreparedShape;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a request must satisfy beyond the ranges of its numbers. */
public final class RequestValidator {

    private RequestValidator() {}

    static void require(SimulationRequest request, Budget budget, Warnings warnings) {
        requireBodies(request, budget);
        if (request.steps() > budget.limits().steps()) {
            throw LimitException.input(
                    "The request asks for more than the limit of %s steps (hitbox.limits.steps). Ask for fewer, and"
                            + " send the answer's bodies back to go on.",
                    budget.limits().steps());
        }
        if (!request.layerPairs().allowsAll()) {
            request.layerPairs().warnOfUnused(layers(request), warnings);
        }
    }

    /** Why a shape cannot be a body's between these walls, or null if it can. */
    public static @Nullable String faultOf(Shape shape, @Nullable Bounds walls) {
        if (shape instanceof Circle circle ? circle.radius() < SMALLEST : !hasArea(shape)) {
            return "A body needs area, and this " + shape.type().label()
                    + " has none. Use a small circle, or make it an obstacle.";
        }
        if (shape instanceof Polygon && !PreparedShape.of(shape).isNearlyConvex()) {
            return "A body must be convex, without holes. Use its convex hull, or make it an obstacle.";
        }
        return walls == null || fits(shape, walls)
                ? null
                : "The body is too large for the bounds, which are " + Quote.number(walls.width()) + " by "
                        + Quote.number(walls.height()) + ". Shrink it or widen them.";
    }

    private static boolean hasArea(Shape shape) {
        return shape.hasArea() && shape.area() >= SMALLEST * SMALLEST;
    }

    private static boolean fits(Shape shape, Bounds walls) {
        if (shape instanceof Circle circle && 2 * circle.radius() <= Math.min(walls.width(), walls.height())) {
            return true;
        }
        Bounds own = shape.bounds();
        double slack = Tolerance.ROUNDING.between(own, walls);
        return own.width() <= walls.width() + slack && own.height() <= walls.height() + slack;
    }

    private static void requireBodies(SimulationRequest request, Budget budget) {
        var faults = new Violations();
        for (int i = 0; i < request.bodies().size(); i++) {
            Shape shape = request.bodies().get(i).shape().shape();
            budget.spend(shape instanceof Polygon ? 64L * shape.vertexCount() : 4);
            String fault = faultOf(shape, request.bounds());
            if (fault != null) {
                faults.add(Violation.at("/bodies/" + i + "/shape", fault));
            }
        }
        faults.throwIfAny();
    }

    private static Set<String> layers(SimulationRequest request) {
        var layers = new HashSet<String>();
        request.bodies().forEach(body -> layers.add(body.shape().tags().layerOrDefault()));
        request.obstacles().forEach(shape -> layers.add(shape.tags().layerOrDefault()));
        request.sinks().forEach(shape -> layers.add(shape.tags().layerOrDefault()));
        return layers;
    }
}
