package dev.hitbox.simulation.request;

import dev.hitbox.broadphase.BroadPhase;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.scene.LayerPairs;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A scene and how to advance it.
 *
 * @param bounds the walls
 * @param dt at least {@link #SMALLEST}
 * @param restitution from 0 to 1
 * @param frameEvery 1 or more; null for no frames
 * @param friction for {@link Solver#RIGID} only, like all that follows it
 * @param oneWayLayers what is in these blocks only a body that comes down on it
 */
public record SimulationRequest(
        List<Body> bodies,
        List<TaggedShape> obstacles,
        List<TaggedShape> sinks,
        @Nullable Bounds bounds,
        double dt,
        int steps,
        Vec gravity,
        double deceleration,
        boolean untilRest,
        double restitution,
        Solver solver,
        @Nullable Integer frameEvery,
        boolean events,
        BroadPhase broadPhase,
        LayerPairs layerPairs,
        double friction,
        double rollingResistance,
        Set<String> oneWayLayers,
        List<Zone> zones,
        List<Joint> joints) {

    /** The least time step, mass and radius. No product of a few of them underflows. */
    public static final double SMALLEST = 1e-50;

    public static Builder builder() {
        return new Builder();
    }

    /** This request with other bodies. */
    public SimulationRequest withBodies(List<Body> others) {
        return new SimulationRequest(
                others,
                obstacles,
                sinks,
                bounds,
                dt,
                steps,
                gravity,
                deceleration,
                untilRest,
                restitution,
                solver,
                frameEvery,
                events,
                broadPhase,
                layerPairs,
                friction,
                rollingResistance,
                oneWayLayers,
                zones,
                joints);
    }

    /** Starts from the API's defaults. */
    public static final class Builder {
        private List<Body> bodies = List.of();
        private List<TaggedShape> obstacles = List.of();
        private List<TaggedShape> sinks = List.of();
        private @Nullable Bounds bounds;
        private double dt = 0.05;
        private int steps = 1;
        private Vec gravity = Vec.ZERO;
        private double deceleration;
        private boolean untilRest;
        private @Nullable Double restitution;
        private Solver solver = Solver.CONTINUOUS;
        private @Nullable Integer frameEvery;
        private boolean events;
        private BroadPhase broadPhase = BroadPhase.QUADTREE;
        private LayerPairs layerPairs = LayerPairs.ALL;
        private double friction = 0.5;
        private double rollingResistance;
        private Set<String> oneWayLayers = Set.of();
        private List<Zone> zones = List.of();
        private List<Joint> joints = List.of();

        private Builder() {}

        public Builder bodies(List<Body> value) {
            bodies = value;
            return this;
        }

        public Builder obstacles(List<TaggedShape> value) {
            obstacles = value;
            return this;
        }

        public Builder sinks(List<TaggedShape> value) {
            sinks = value;
            return this;
        }

        public Builder bounds(@Nullable Bounds value) {
            bounds = value;
            return this;
        }

        public Builder dt(double value) {
            dt = value;
            return this;
        }

        public Builder steps(int value) {
            steps = value;
            return this;
        }

        public Builder gravity(Vec value) {
            gravity = value;
            return this;
        }

        public Builder deceleration(double value) {
            deceleration = value;
            return this;
        }

        public Builder untilRest(boolean value) {
            untilRest = value;
            return this;
        }

        public Builder restitution(double value) {
            restitution = value;
            return this;
        }

        public Builder solver(Solver value) {
            solver = value;
            return this;
        }

        public Builder frameEvery(@Nullable Integer value) {
            frameEvery = value;
            return this;
        }

        public Builder events(boolean value) {
            events = value;
            return this;
        }

        public Builder broadPhase(BroadPhase value) {
            broadPhase = value;
            return this;
        }

        public Builder layerPairs(LayerPairs value) {
            layerPairs = value;
            return this;
        }

        public Builder friction(double value) {
            friction = value;
            return this;
        }

        public Builder rollingResistance(double value) {
            rollingResistance = value;
            return this;
        }

        public Builder oneWayLayers(Set<String> value) {
            oneWayLayers = value;
            return this;
        }

        public Builder zones(List<Zone> value) {
            zones = value;
            return this;
        }

        public Builder joints(List<Joint> value) {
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
                    rollingResistance,
                    oneWayLayers,
                    zones,
                    joints);
        }
    }
}
