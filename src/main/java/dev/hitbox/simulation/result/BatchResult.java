package dev.hitbox.simulation.result;

import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Points;
import dev.hitbox.simulation.request.Body;
import java.util.List;

/** What is kept of a batch's runs, in the order of its variants. */
public sealed interface BatchResult {
    /** An upper estimate of the heap that keeping this takes. */
    long bytes();

    /** Each variant's whole result. */
    record Results(List<Outcome> outcomes) implements BatchResult {
        @Override
        public long bytes() {
            return outcomes.stream().mapToLong(Outcome::bytes).sum();
        }
    }

    /** One variant's result, and the warnings that arose in its run. */
    record Outcome(SimulationResult result, Warnings warnings) {
        public long bytes() {
            return 256 + result.bytes();
        }
    }

    /** The bodies before any variant is applied, and where each variant's body goes. */
    record Tracks(List<Body> start, List<Track> tracks) implements BatchResult {
        @Override
        public long bytes() {
            return Frame.bytes(start) + tracks.stream().mapToLong(Track::bytes).sum();
        }
    }

    /** The path of the body at {@code index}, and that body at its end. */
    record Track(Points path, int index, Body last) {
        public long bytes() {
            return 16L * path.size() + last.bytes();
        }
    }
}
