package dev.hitbox.io.svg.simulation;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Transform;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.io.svg.canvas.Captions;
import dev.hitbox.io.svg.canvas.Extent;
import dev.hitbox.io.svg.canvas.Panel;
import dev.hitbox.io.svg.canvas.Style;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.request.Joint;
import dev.hitbox.simulation.request.SimulationRequest;
import dev.hitbox.simulation.request.Solver;
import dev.hitbox.simulation.request.Zone;
import dev.hitbox.simulation.rigid.shape.BodyShape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Draws what all pictures of a simulation have: what never moves, and bodies and joints where a frame puts them.
 *
 * @param centroids of the rigid bodies' shapes as they were sent; empty under the other solvers
 * @param anchors of the joints, by body
 */
record SimulationScene(SimulationRequest request, List<Vec> centroids, Map<Integer, List<Vec>> anchors, Budget budget) {
    static SimulationScene of(SimulationRequest request, Budget budget) {
        List<Vec> centroids = request.bodies().stream()
                .filter(body -> request.solver() == Solver.RIGID)
                .map(body -> BodyShape.centroidOf(body.shape().shape(), budget))
                .toList();
        var anchors = new HashMap<Integer, List<Vec>>();
        for (Joint joint : request.joints()) {
            Joint.Anchors ends = joint.anchors();
            anchors.computeIfAbsent(ends.a(), unused -> new ArrayList<>()).add(ends.onA());
            anchors.computeIfAbsent(ends.b(), unused -> new ArrayList<>()).add(ends.onB());
        }
        return new SimulationScene(request, centroids, anchors, budget);
    }

    /** The point by which a body's motion is followed, and about which it turns. */
    static Vec position(Body body) {
        return body.rigidOrDefault().positionOr(body.shape().shape().anchor());
    }

    /** The shape of body {@code index} of a frame, where it is then. */
    Shape placed(int index, Body body) {
        Shape shape = body.shape().shape();
        budget.spend(8L * shape.vertexCount());
        return centroids.isEmpty()
                ? shape
                : pose(body).apply(shape.translated(centroids.get(index).negated()));
    }

    /** A body's anchor, or a point of the world. */
    static Vec anchor(List<Body> bodies, int index, Vec offset) {
        return index == Joint.Anchors.WORLD ? offset : pose(bodies.get(index)).apply(offset);
    }

    private static Transform pose(Body body) {
        return Transform.of(
                position(body).x(), position(body).y(), body.rigidOrDefault().angleDegrees());
    }

    /** The joints whose anchors lie apart, and so need a line between them. */
    List<Joint.Anchors> links() {
        return request.joints().stream()
                .filter(joint -> joint instanceof Joint.Distance
                        || joint instanceof Joint.Prismatic
                        || joint instanceof Joint.Wheel)
                .map(Joint::anchors)
                .toList();
    }

    Extent staticExtent() {
        var extent = new Extent();
        Bounds walls = request.bounds();
        if (walls != null) {
            extent.add(Aabb.of(walls));
        }
        request.obstacles().forEach(obstacle -> extent.add(obstacle.shape()));
        request.sinks().forEach(sink -> extent.add(sink.shape()));
        request.zones().forEach(zone -> extent.add(zone.shape().shape()));
        anchorsOf(Joint.Anchors.WORLD).forEach(extent::add);
        return extent;
    }

    void extend(Extent extent, List<Body> bodies) {
        for (int i = 0; i < bodies.size(); i++) {
            extent.add(placed(i, bodies.get(i)));
        }
    }

    void drawStatics(Panel panel) {
        Bounds walls = request.bounds();
        if (walls != null) {
            panel.shape(Aabb.of(walls), Style.WALLS);
        }
        draw(panel, request.zones().stream().map(Zone::shape).toList(), Style.ZONE);
        draw(panel, request.sinks(), Style.SINK);
        draw(panel, request.obstacles(), Style.FIXED);
        anchorsOf(Joint.Anchors.WORLD).forEach(point -> panel.line(point, point, "pin"));
    }

    private static void draw(Panel panel, List<TaggedShape> shapes, Style style) {
        for (int i = 0; i < shapes.size(); i++) {
            panel.shape(shapes.get(i).shape(), style, Captions.name(shapes.get(i), "#" + i));
        }
    }

    /** Draws the bodies that are not removed, with their names and their joints. */
    void drawBodies(Panel panel, List<Body> bodies) {
        for (int i = 0; i < bodies.size(); i++) {
            Body body = bodies.get(i);
            if (!body.removed()) {
                panel.shape(placed(i, body), style(body), Captions.name(body.shape(), "#" + i));
                drawMarks(panel, i, body);
            }
        }
        links().forEach(ends ->
                panel.line(anchor(bodies, ends.a(), ends.onA()), anchor(bodies, ends.b(), ends.onB()), "joint"));
    }

    static Style style(Body body) {
        return body.rigidOrDefault().kinematic() ? Style.PROBE : Style.PLAIN;
    }

    /** What turns with a rigid body: a circle's spoke, and an arm to each of its joints. */
    void drawMarks(Panel panel, int index, Body body) {
        if (body.rigid() != null && body.shape().shape() instanceof Circle circle) {
            panel.line(position(body), pose(body).apply(new Vec(circle.radius(), 0)), "shape");
        }
        for (Vec offset : anchorsOf(index)) {
            Vec pin = pose(body).apply(offset);
            panel.line(position(body), pin, "joint");
            panel.line(pin, pin, "pin");
        }
    }

    private List<Vec> anchorsOf(int index) {
        return anchors.getOrDefault(index, List.of());
    }

    /** What the marks of the rigid solver mean, as sentences that each begin with a space. */
    String legend() {
        return (request.zones().isEmpty() ? "" : " Dashed: zones.")
                + (request.bodies().stream().anyMatch(body -> style(body) == Style.PROBE) ? " Bold: kinematic." : "")
                + (request.joints().isEmpty() ? "" : " Pins: joints.");
    }
}
