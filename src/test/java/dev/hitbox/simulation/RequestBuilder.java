package dev.hitbox.simulation;

import dev.hitbox.broadphase.BroadPhase;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.scene.LayerPairs;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.request.Joint;
import dev.hitbox.simulation.request.SimulationRequest;
import dev.hitbox.simulation.request.Solver;
import dev.hitbox.simulation.request.Zone;
import java.util.List;
import java.util.Set;

/** Builds a simulation's request, starting from the API's defaults. */
public final class RequestBuilder {
    private List<Body> bodies = List.of();
    private List<TaggedShape> obstacles = List.of();
    private List<TaggedShape> sinks = List.of();
    private Bounds bounds;
    private double dt = 0.05;
    private int steps = 1;
    private Vec gravity = Vec.ZERO;
    private double deceleration;
    private boolean untilRest;
    private Double restitution;
    private Solver solver = Solver.CONTINUOUS;
    private Integer frameEvery;
    private boolean events;
    private BroadPhase broadPhase = BroadPhase.QUADTREE;
    private LayerPairs layerPairs = LayerPairs.ALL;
    private double friction = 0.5;
    private List<Zone> zones = List.of();
    private List<Joint> joints = List.of();

    public RequestBuilder bodies(List<Body> value) {
        bodies = value;
        return this;
    }

    public RequestBuilder obstacles(List<TaggedShape> value) {
        obstacles = value;
        return this;
    }

    public RequestBuilder sinks(List<TaggedShape> value) {
        sinks = value;
        return this;
    }

    public RequestBuilder bounds(Bounds value) {
        bounds = value;
        return this;
    }

    public RequestBuilder dt(double value) {
        dt = value;
        return this;
    }

    public RequestBuilder steps(int value) {
        steps = value;
        return this;
    }

    public RequestBuilder gravity(Vec value) {
        gravity = value;
        return this;
    }

    public RequestBuilder deceleration(double value) {
        deceleration = value;
        return this;
    }

    public RequestBuilder untilRest(boolean value) {
        untilRest = value;
        return this;
    }

    public RequestBuilder restitution(double value) {
        restitution = value;
        return this;
    }

    public RequestBuilder solver(Solver value) {
        solver = value;
        return this;
    }

    public RequestBuilder frameEvery(Integer value) {
        frameEvery = value;
        return this;
    }

    public RequestBuilder events(boolean value) {
        events = value;
        return this;
    }

    public RequestBuilder broadPhase(BroadPhase value) {
        broadPhase = value;
        return this;
    }

    public RequestBuilder layerPairs(LayerPairs value) {
        layerPairs = value;
        return this;
    }

    public RequestBuilder friction(double value) {
        friction = value;
        return this;
    }

    public RequestBuilder zones(List<Zone> value) {
        zones = value;
        return this;
    }

    public RequestBuilder joints(List<Joint> value) {
        joints = value;
        return this;
    }

    public SimulationRequest build() {
        return new SimulationRequest(
                bodies,
                obstacles,
                sinks,
                bounds,
                dt,
                steps,
                gravity,
                deceleration,
                untilRest,
                restitution == null ? solver.defaultRestitution() : restitution,
                solver,
                frameEvery,
                events,
                broadPhase,
                layerPairs,
                friction,
                0,
                Set.of(),
                zones,
                joints);
    }
}
