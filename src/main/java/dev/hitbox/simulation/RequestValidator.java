package dev.hitbox.simulation;

import static dev.hitbox.simulation.request.SimulationRequest.SMALLEST;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.LimitException;
import dev.hitbox.error.Quote;
import dev.hitbox.error.Violation;
import dev.hitbox.error.Violations;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Transform;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Polygon;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.scene.LayerPairs;
import dev.hitbox.scene.Scene;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.request.Joint;
import dev.hitbox.simulation.request.RigidState;
import dev.hitbox.simulation.request.SimulationRequest;
import dev.hitbox.simulation.request.Solver;
import dev.hitbox.simulation.rigid.shape.BodyShape;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a request must satisfy beyond the ranges of its numbers. */
public final class RequestValidator {

    private RequestValidator() {}

    static void require(SimulationRequest request, Budget budget, Warnings warnings) {
        requireBodies(request, budget);
        requireJoints(request);
        if (request.steps() > budget.limits().steps()) {
            throw LimitException.input(
                    "The request asks for more than the limit of %s steps (hitbox.limits.steps). Ask for fewer, and"
                            + " send the answer's bodies back to go on.",
                    budget.limits().steps());
        }
        if (!request.layerPairs().allowsAll()) {
            request.layerPairs().warnOfUnused(layers(request, budget), warnings);
        }
        requireOneWayLayers(request, budget, warnings);
    }

    private static void requireOneWayLayers(SimulationRequest request, Budget budget, Warnings warnings) {
        if (request.oneWayLayers().isEmpty()) {
            return;
        }
        if (request.gravity().isZero()) {
            throw InvalidInputException.at(
                    "/oneWayLayers", "oneWayLayers needs gravity, which says where down is. Add it, or remove them.");
        }
        Set<String> layers = layers(request, budget);
        request.oneWayLayers().stream()
                .filter(layer -> !layers.contains(layer))
                .forEach(layer -> warnings.add(LayerPairs.unused(layer, layers)));
    }

    /** Why a shape cannot be a body's between these walls, or null if it can. */
    public static @Nullable String faultOf(Shape shape, @Nullable Bounds walls) {
        if (!hasArea(shape)) {
            return noArea(shape);
        }
        if (shape instanceof Compound
                || (shape instanceof Polygon && !PreparedShape.of(shape).isNearlyConvex())) {
            return "A body must be convex, without holes. Use its convex hull, make it an obstacle, or set solver to rigid.";
        }
        return walls == null || fits(shape, walls) ? null : tooLarge(walls);
    }

    /** A body that has turned may press into the walls a little, and must stay valid input. */
    private static @Nullable String faultOfRigid(Shape shape, RigidState state, @Nullable Bounds walls) {
        if (!hasArea(shape) || BodyShape.sizeOf(shape) < SMALLEST / 4) {
            return noArea(shape);
        }
        if (walls == null || state.kinematic() || fits(shape, walls)) {
            return null;
        }
        Shape turned = Transform.of(0, 0, state.angleDegrees()).apply(shape);
        return state.angleDegrees() != 0 && fits(turned, walls.grown(BodyShape.sizeOf(shape))) ? null : tooLarge(walls);
    }

    private static String noArea(Shape shape) {
        return "A body needs area, and this " + shape.type().label()
                + " has none. Use a small circle, or make it an obstacle.";
    }

    private static String tooLarge(Bounds walls) {
        return "The body is too large for the bounds, which are " + Quote.number(walls.width()) + " by "
                + Quote.number(walls.height()) + ". Shrink it or widen them.";
    }

    private static boolean hasArea(Shape shape) {
        return shape instanceof Circle circle
                ? circle.radius() >= SMALLEST
                : shape.hasArea() && shape.area() >= SMALLEST * SMALLEST;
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
            Body body = request.bodies().get(i);
            Shape shape = body.shape().shape();
            budget.spend(shape instanceof Polygon || shape instanceof Compound ? 64L * shape.vertexCount() : 4);
            String fault = request.solver() == Solver.RIGID
                    ? faultOfRigid(shape, body.rigidOrDefault(), request.bounds())
                    : faultOf(shape, request.bounds());
            if (fault != null) {
                faults.add(Violation.at("/bodies/" + i + "/shape", fault));
            }
        }
        faults.throwIfAny();
    }

    private static void requireJoints(SimulationRequest request) {
        var faults = new Violations();
        int bodies = request.bodies().size();
        for (int i = 0; i < request.joints().size(); i++) {
            Joint.Anchors ends = request.joints().get(i).anchors();
            if (ends.a() >= bodies) {
                faults.add(noSuchBody("/joints/" + i + "/a", ends.a(), bodies));
            } else if (ends.b() >= bodies) {
                faults.add(noSuchBody("/joints/" + i + "/b", ends.b(), bodies));
            } else if (ends.a() == ends.b()) {
                faults.add(Violation.at(
                        "/joints/" + i + "/b",
                        "A body cannot be joined to itself. Leave b out to join it to the world."));
            }
        }
        for (int i = 0; i < bodies; i++) {
            for (int joint : request.bodies().get(i).rigidOrDefault().brokenJoints()) {
                if (joint >= request.joints().size()
                        || request.joints().get(joint).anchors().a() != i) {
                    faults.add(Violation.at(
                            "/bodies/" + i + "/brokenJoints",
                            "This body is not the a of a joint " + joint
                                    + ". Keep broken joints in their places in joints, or correct this list."));
                }
            }
        }
        faults.throwIfAny();
    }

    static Violation noSuchBody(String pointer, int index, int bodies) {
        return Violation.at(
                pointer,
                "There is no body " + index + " among the " + bodies
                        + " in bodies. Give its position, counted from 0.");
    }

    private static Set<String> layers(SimulationRequest request, Budget budget) {
        var layers = new HashSet<String>();
        request.bodies().forEach(body -> layers.add(body.shape().tags().layerOrDefault()));
        layers.addAll(Scene.of(request.obstacles(), budget).layerNames());
        layers.addAll(Scene.of(request.sinks(), budget).layerNames());
        request.zones().forEach(zone -> layers.add(zone.shape().tags().layerOrDefault()));
        return layers;
    }
}
