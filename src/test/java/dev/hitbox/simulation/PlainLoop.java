package dev.hitbox.simulation;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Circle;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.narrowphase.ClosestPoints;
import dev.hitbox.narrowphase.NarrowPhase;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.request.SimulationRequest;
import dev.hitbox.simulation.request.Solver;
import java.util.ArrayList;
import java.util.List;

/** The oracle for a discrete step without walls or gravity: every body against everything. */
final class PlainLoop {
    private final NarrowPhase narrowPhase = new NarrowPhase(Tolerance.ROUNDING, Budget.standard());
    private final SimulationRequest request;
    private final List<Body> bodies;

    private PlainLoop(SimulationRequest request) {
        this.request = request;
        this.bodies = new ArrayList<>(request.bodies());
    }

    static List<Body> step(SimulationRequest request) {
        var loop = new PlainLoop(request);
        for (int a = 0; a < loop.bodies.size(); a++) {
            loop.move(a);
        }
        for (int a = 0; a < loop.bodies.size(); a++) {
            for (int b = a + 1; b < loop.bodies.size(); b++) {
                loop.collide(a, b);
            }
        }
        return loop.bodies;
    }

    private void move(int i) {
        change(i, bodies.get(i).velocity(), request.dt(), 0);
        for (TaggedShape obstacle : request.obstacles()) {
            ClosestPoints push = overlap(obstacle, bodies.get(i).shape());
            if (push != null) {
                double closing = Math.max(0, -bodies.get(i).velocity().dot(push.normal()));
                change(i, push.normal(), -push.distance(), (1 + request.restitution()) * closing);
            }
        }
    }

    private void collide(int a, int b) {
        Body first = bodies.get(a);
        Body second = bodies.get(b);
        ClosestPoints push = overlap(first.shape(), second.shape());
        if (push != null) {
            double closing = first.velocity().minus(second.velocity()).dot(push.normal());
            double kick = (1 + request.restitution())
                    * (request.solver() == Solver.TEXTBOOK ? closing : Math.max(0, closing));
            double ofA = second.mass() / (first.mass() + second.mass());
            double ofB = first.mass() / (first.mass() + second.mass());
            change(a, push.normal(), push.distance() * ofA, -kick * ofA);
            change(b, push.normal(), -push.distance() * ofB, kick * ofB);
        }
    }

    private ClosestPoints overlap(TaggedShape a, TaggedShape b) {
        if (!a.shape().bounds().intersects(b.shape().bounds())) {
            return null;
        }
        ClosestPoints separation = separation(a.shape(), b.shape());
        return separation.distance() < 0 ? separation : null;
    }

    private ClosestPoints separation(Shape a, Shape b) {
        if (a instanceof Circle && b instanceof Circle) {
            Vec between = b.anchor().minus(a.anchor());
            return new ClosestPoints(between.length() - (a.radius() + b.radius()), between.unit(), null, null);
        }
        return narrowPhase.closestPoints(PreparedShape.of(a), PreparedShape.of(b));
    }

    private void change(int i, Vec direction, double distance, double speed) {
        Body body = bodies.get(i);
        Shape moved = body.shape().shape().translated(direction.times(distance));
        bodies.set(i, new Body(body.shape().with(moved), body.velocity().plus(direction, speed), body.mass(), false));
    }
}
