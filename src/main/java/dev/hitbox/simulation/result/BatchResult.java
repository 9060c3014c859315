package dev.hitbox.simulation.result;

import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Points;
import dev.hitbox.simulation.request.Body;
import java.util.List;

/**
 * What is kept of a batch's runs, in the order of its variants: their whole {@code outcomes} or, for a picture, only
 * their {@code tracks} and the bodies before any variant is applied. The other lists are empty.
 */
public record BatchResult(List<Outcome> outcomes, List<Body> start, List<Track> tracks) {
    /** An upper estimate of the heap that keeping this takes. */
    public long bytes() {
        return outcomes.stream().mapToLong(Outcome::bytes).sum()
                + Frame.bytes(start)
                + tracks.stream().mapToLong(Track::bytes).sum();
    }

    /** One variant's result, and the warnings that arose in its run. */
    public record Outcome(SimulationResult result, Warnings warnings) {
        public long bytes() {
            return 256 + result.bytes();
        }
    }

    /** The path of the body at {@code index}, and that body at its end. */
    public record Track(Points path, int index, Body last) {
        public long bytes() {
            return 16L * path.size() + last.bytes();
        }
    }
}
