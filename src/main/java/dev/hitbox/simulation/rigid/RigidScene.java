package dev.hitbox.simulation.rigid;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.Quote;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Transform;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Compound;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.simulation.StaticGeometry;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.request.Joint;
import dev.hitbox.simulation.request.RigidState;
import dev.hitbox.simulation.request.SimulationRequest;
import dev.hitbox.simulation.request.Zone;
import dev.hitbox.simulation.result.Event;
import dev.hitbox.simulation.rigid.shape.BodyShape;
import dev.hitbox.simulation.rigid.shape.Piece;
import dev.hitbox.simulation.rigid.shape.PieceSet;
import java.util.ArrayList;
import java.util.List;

/** The geometry of a request, prepared once. Runs that differ only in their bodies' velocities may share it. */
public record RigidScene(PieceSet obstacles, List<BodyShape> shapes, StaticGeometry sinks, StaticGeometry zones) {
    private static final int BYTES_PER_SHAPE = 256;

    public static RigidScene of(SimulationRequest request, Budget budget, Warnings warnings) {
        double smallest = request.bodies().stream()
                .mapToDouble(body -> BodyShape.sizeOf(restated(body.shape().shape())))
                .min()
                .orElse(0);
        PieceSet obstacles = PieceSet.ofObstacles(request.obstacles(), BodyShape.SEAM_TOLERANCE * smallest, budget);
        int nextId = Piece.WALLS + obstacles.pieces().size();
        var shapes = new ArrayList<BodyShape>();
        for (Body body : request.bodies()) {
            budget.reserve(BYTES_PER_SHAPE);
            var owner =
                    new Piece.Owner(Event.Kind.BODY, shapes.size(), body.shape().tags());
            BodyShape shape = BodyShape.of(restated(body.shape().shape()), owner, nextId, budget);
            shapes.add(shape);
            nextId += shape.pieces().pieces().size();
        }
        warnOfLooseJoints(request, shapes, warnings);
        return new RigidScene(
                obstacles,
                shapes,
                new StaticGeometry(request.sinks(), request.layerPairs(), budget),
                new StaticGeometry(request.zones().stream().map(Zone::shape).toList(), request.layerPairs(), budget));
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
    private static void warnOfLooseJoints(SimulationRequest request, List<BodyShape> shapes, Warnings warnings) {
        for (int j = 0; j < request.joints().size(); j++) {
            Joint joint = request.joints().get(j);
            Joint.Anchors ends = joint.anchors();
            double apart = anchor(request, shapes, ends.a(), ends.onA())
                    .minus(anchor(request, shapes, ends.b(), ends.onB()))
                    .length();
            boolean pinned = joint instanceof Joint.Revolute || joint instanceof Joint.Weld;
            if (pinned
                    && apart > shapes.get(ends.a()).radius() / 2
                    && !request.bodies().get(ends.a()).removed()) {
                warnings.add("The anchors of /joints/" + j + " start " + Quote.number(apart)
                        + " apart, and are pulled together. Each is an offset from its body's centroid; without b,"
                        + " anchorB is a point of the world.");
            }
        }
    }

    private static Vec anchor(SimulationRequest request, List<BodyShape> shapes, int body, Vec offset) {
        if (body == Joint.Anchors.WORLD) {
            return offset;
        }
        RigidState state = request.bodies().get(body).rigidOrDefault();
        Vec position = state.positionOr(shapes.get(body).centroid());
        return Transform.of(position.x(), position.y(), state.angleDegrees()).apply(offset);
    }
}
