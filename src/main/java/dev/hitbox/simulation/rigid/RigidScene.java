package dev.hitbox.simulation.rigid;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.Quote;
import dev.hitbox.error.Violation;
import dev.hitbox.error.Violations;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.scene.LayerPairs;
import dev.hitbox.simulation.StaticGeometry;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.request.Joint;
import dev.hitbox.simulation.request.SimulationRequest;
import dev.hitbox.simulation.request.Zone;
import dev.hitbox.simulation.result.Event;
import dev.hitbox.simulation.rigid.shape.BodyShape;
import dev.hitbox.simulation.rigid.shape.ConvexDecomposition;
import dev.hitbox.simulation.rigid.shape.Piece;
import dev.hitbox.simulation.rigid.shape.PieceSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The geometry of a request, prepared once. Runs that differ only in their bodies' states may share it.
 *
 * @param zonePieces the convex pieces of each zone that has several, by its index
 */
public record RigidScene(
        PieceSet obstacles,
        List<BodyShape> shapes,
        StaticGeometry sinks,
        StaticGeometry zones,
        Map<Integer, StaticGeometry> zonePieces) {
    private static final int BYTES_PER_SHAPE = 256;

    public static RigidScene of(SimulationRequest request, Budget budget, Warnings warnings) {
        double smallest = request.bodies().stream()
                .mapToDouble(body -> BodyShape.sizeOf(restated(body.shape().shape())))
                .min()
                .orElse(0);
        PieceSet obstacles = PieceSet.ofObstacles(request.obstacles(), Tolerances.SEAM * smallest, budget);
        int nextId = Piece.WALLS + obstacles.pieces().size();
        var shapes = new ArrayList<BodyShape>();
        for (Body body : request.bodies()) {
            budget.reserve(BYTES_PER_SHAPE);
            var owner =
                    new Piece.Owner(Event.Kind.BODY, shapes.size(), body.shape().tags());
            BodyShape shape = BodyShape.of(restated(body.shape().shape()), owner, nextId, Tolerances.SEAM, budget);
            shapes.add(shape);
            nextId += shape.pieces().pieces().size();
        }
        checkAnchors(request, shapes, warnings);
        return new RigidScene(
                obstacles,
                shapes,
                new StaticGeometry(request.sinks(), request.layerPairs(), budget),
                new StaticGeometry(request.zones().stream().map(Zone::shape).toList(), request.layerPairs(), budget),
                zonePieces(request, budget));
    }

    private static Map<Integer, StaticGeometry> zonePieces(SimulationRequest request, Budget budget) {
        var byZone = new HashMap<Integer, StaticGeometry>();
        for (int i = 0; i < request.zones().size(); i++) {
            List<Shape> pieces =
                    ConvexDecomposition.shapes(request.zones().get(i).shape().shape(), budget);
            if (pieces.size() > 1) {
                byZone.put(
                        i,
                        new StaticGeometry(pieces.stream().map(TaggedShape::of).toList(), LayerPairs.ALL, budget));
            }
        }
        return byZone;
    }

    /** The shape as it is read back from an answer, which gives a box by its size and has no negative zero. */
    private static Shape restated(Shape shape) {
        return shape instanceof Compound compound
                ? new Compound(
                        compound.parts().stream().map(RigidScene::restated).toList(),
                        compound.x(),
                        compound.y(),
                        compound.angleDegrees())
                : shape.translated(Vec.ZERO);
    }

    /** Anchors that start far apart mostly mean that one was left out, or given in the world's coordinates. */
    private static void checkAnchors(SimulationRequest request, List<BodyShape> shapes, Warnings warnings) {
        var faults = new Violations();
        for (int j = 0; j < request.joints().size(); j++) {
            Joint joint = request.joints().get(j);
            Joint.Anchors ends = joint.anchors();
            Body body = request.bodies().get(ends.a());
            double misfit = new JointConstraint(
                            j, joint, placed(request, shapes, ends.a()), placed(request, shapes, ends.b()))
                    .misfit();
            if (misfit <= shapes.get(ends.a()).radius() / 2
                    || body.removed()
                    || body.rigidOrDefault().brokenJoints().contains(j)) {
                continue;
            }
            boolean resumed = body.rigidOrDefault().warmStart() != null
                    || body.rigidOrDefault().kinematic();
            if (ends.b() == Joint.Anchors.WORLD && ends.statedOnB() == null && !resumed) {
                faults.add(Violation.at(
                        "/joints/" + j + "/anchorB",
                        "Without b and anchorB, the joint would drag its body to the origin. Give anchorB, the point of"
                                + " the world that it is fixed to, or b, the other body."));
            } else if (joint instanceof Joint.Revolute || joint instanceof Joint.Weld) {
                warnings.add("The anchors of /joints/" + j + " start " + Quote.number(misfit)
                        + " apart, and are pulled together. Each is an offset from its body's centroid; without b,"
                        + " anchorB is a point of the world.");
            }
        }
        faults.throwIfAny();
    }

    private static RigidBody placed(SimulationRequest request, List<BodyShape> shapes, int body) {
        return body == Joint.Anchors.WORLD
                ? new RigidBody(shapes.size())
                : new RigidBody(body, shapes.get(body), request.bodies().get(body));
    }
}
