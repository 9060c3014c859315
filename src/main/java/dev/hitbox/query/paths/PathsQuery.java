package dev.hitbox.query.paths;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.query.ParallelQueries;
import dev.hitbox.query.paths.Conflict.Kind;
import dev.hitbox.query.paths.ConflictSearch.Span;
import dev.hitbox.scene.LayerPairs;
import dev.hitbox.scene.Scene;
import dev.hitbox.scene.SceneIndex;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * When movers on timed paths are nearer than a clearance to each other or to obstacles.
 *
 * @param precision the depth of the deepest intrusion that may be missed; by default it goes by each mover's size
 */
public record PathsQuery(
        List<Mover> movers, Scene obstacles, double clearance, OptionalDouble precision, LayerPairs layerPairs) {
    private static final int BYTES_PER_CONFLICT = 96;

    public List<Conflict> answer(Budget budget, Warnings warnings) {
        PathWarnings.add(this, budget, warnings);
        var index = new SceneIndex(obstacles, Stream.of(Set.of()), Tolerance.ROUNDING, budget, warnings);
        List<PreparedMover> prepared = IntStream.range(0, movers.size())
                .mapToObj(i -> PreparedMover.of(i, movers.get(i), precision, budget))
                .toList();
        List<Span> spans = new ConflictSearch(this, index, budget).run(prepared, budget);
        budget.requireAnswerFits(spans.size(), "conflicts", "Send fewer movers, or a shorter stretch of time.");
        budget.reserve((long) BYTES_PER_CONFLICT * spans.size());
        var points = new ConflictPoints(prepared, obstacles);
        return ParallelQueries.to(spans.size(), budget, (i, own) -> {
            Span span = spans.get(i);
            return new Conflict(span.a(), span.kind(), span.b(), span.start(), span.end(), points.of(span, own));
        });
    }

    /** The id of a mover or an obstacle, if it has one. */
    public @Nullable String id(Kind kind, int index) {
        return kind == Kind.MOVER ? movers.get(index).shape().tags().id() : obstacles.id(index);
    }
}
