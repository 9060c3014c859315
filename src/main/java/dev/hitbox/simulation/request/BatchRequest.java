package dev.hitbox.simulation.request;

import dev.hitbox.geometry.Vec;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A simulation to be run once for each of some changes to it. */
public record BatchRequest(SimulationRequest base, List<Variant> variants) {
    /**
     * Another velocity for one body.
     *
     * @param degreesPerSecond null to keep the body's
     */
    public record Variant(int body, Vec velocity, @Nullable Double degreesPerSecond) {
        public SimulationRequest applyTo(SimulationRequest request) {
            Body sent = request.bodies().get(body);
            RigidState state = sent.rigidOrDefault();
            RigidState spun = degreesPerSecond == null
                    ? sent.rigid()
                    : state.moved(state.position(), state.angleDegrees(), degreesPerSecond, state.warmStart());
            var bodies = new ArrayList<>(request.bodies());
            bodies.set(body, new Body(sent.shape(), velocity, sent.mass(), sent.removed(), spun));
            return request.withBodies(bodies);
        }
    }
}
