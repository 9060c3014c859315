package dev.hitbox.simulation.request;

import dev.hitbox.geometry.Vec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A simulation to be run once for each of some changes to it. */
public record BatchRequest(SimulationRequest base, List<Variant> variants) {
    /** A change to one body. What is null stays as the body has it; {@code position} is that of its centroid. */
    public record Variant(
            int body,
            @Nullable Vec velocity,
            @Nullable Double degreesPerSecond,
            @Nullable Vec position) {}
}
