package dev.hitbox.simulation;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Circle;
import dev.hitbox.geometry.Coordinates;
import dev.hitbox.geometry.Polygon;
import dev.hitbox.geometry.Shape;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.guard.Budget;
import dev.hitbox.guard.Fault;
import dev.hitbox.guard.Faults;
import dev.hitbox.guard.LimitException;
import dev.hitbox.guard.Quote;
import dev.hitbox.guard.Warnings;
import dev.hitbox.narrowphase.Collider;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a request must satisfy. The ranges keep every product of a mass, a speed and a time finite and above 0. */
final class RequestCheck {
    private static final double SMALLEST = 1e-50;
    private static final double HEAVIEST = 1e50;

    private final SimulationRequest request;
    private final Faults faults = new Faults();

    private RequestCheck(SimulationRequest request) {
        this.request = request;
    }

    static void require(SimulationRequest request, Budget budget, Warnings warnings) {
        var check = new RequestCheck(request);
        check.options();
        for (int i = 0; i < request.bodies().size(); i++) {
            budget.spend(16L * request.bodies().get(i).shape().shape().vertexCount());
            check.body(i, request.bodies().get(i));
        }
        check.faults.throwIfAny();
        if (request.steps() > budget.limits().steps()) {
            throw LimitException.input(
                    "The request asks for more than the limit of %s steps (hitbox.limits.steps). Ask for fewer, and"
                            + " send the answer's bodies back to go on.",
                    budget.limits().steps());
        }
        if (!request.layerPairs().allowsAll()) {
            request.layerPairs().warnOfUnused(check.layers(), warnings);
        }
    }

    /** Why a shape cannot be a body's between these walls, or null if it can. */
    static @Nullable String faultOf(Shape shape, @Nullable Bounds walls) {
        if (shape instanceof Circle circle ? circle.radius() < SMALLEST : !hasArea(shape)) {
            return "A body needs area, and this " + shape.type().label()
                    + " has none. Use a small circle, or make it an obstacle.";
        }
        if (shape instanceof Polygon && !Collider.of(shape).isNearlyConvex()) {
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

    private void options() {
        expect(request.dt() >= SMALLEST && Coordinates.inRange(request.dt()), "dt", "positive, from 1e-50 to 1e15");
        expect(request.steps() >= 0, "steps", "0 or more");
        expect(request.deceleration() >= 0, "deceleration", "0 or more");
        expect(request.restitution() >= 0 && request.restitution() <= 1, "restitution", "from 0 to 1");
        expect(request.frameEvery() == null || request.frameEvery() > 0, "frameEvery", "1 or more");
    }

    private void expect(boolean holds, String option, String range) {
        if (!holds) {
            faults.add(Fault.at("/" + option, option + " must be " + range + "."));
        }
    }

    private void body(int i, Body body) {
        if (!(body.mass() >= SMALLEST && body.mass() <= HEAVIEST)) {
            faults.add(Fault.at(
                    "/bodies/" + i + "/mass",
                    "mass must be positive, from 1e-50 to 1e50. For something immovable, use an obstacle."));
        }
        String fault = faultOf(body.shape().shape(), request.bounds());
        if (fault != null) {
            faults.add(Fault.at("/bodies/" + i + "/shape", fault));
        }
    }

    private Set<String> layers() {
        var layers = new HashSet<String>();
        request.bodies().forEach(body -> layers.add(body.shape().tags().layerOrDefault()));
        request.obstacles().forEach(shape -> layers.add(shape.tags().layerOrDefault()));
        request.sinks().forEach(shape -> layers.add(shape.tags().layerOrDefault()));
        return layers;
    }
}
