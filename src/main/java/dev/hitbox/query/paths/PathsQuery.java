package dev.hitbox.query.paths;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.Warnings;
import dev.hitbox.query.paths.Conflict.Kind;
import dev.hitbox.scene.LayerPairs;
import dev.hitbox.scene.Scene;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * When movers on timed paths are nearer than a clearance to each other or to obstacles.
 *
 * @param precision the depth of the deepest intrusion that may be missed; by default it goes by each mover's size
 * @param turns null if the caller has not said
 */
public record PathsQuery(
        List<Mover> movers,
        Scene obstacles,
        double clearance,
        OptionalDouble precision,
        LayerPairs layerPairs,
        @Nullable Turns turns) {
    /** How a leg gets from one angle to the next. */
    public enum Turns {
        /** The angles are headings, and it turns by at most 180 degrees. */
        SHORTEST,
        /** It turns by their difference. */
        LITERAL
    }

    public List<Conflict> answer(Budget budget, Warnings warnings) {
        var layers = new LinkedHashSet<>(obstacles.layerNames());
        movers.forEach(mover -> layers.add(mover.shape().tags().layerOrDefault()));
        layerPairs.warnOfUnused(layers, warnings);
        return new Schedule(this, budget).conflicts(warnings);
    }

    /** The movers on the paths that they really take, given {@code turns} and each one's {@code idle}. */
    public List<Mover> resolvedMovers(Budget budget) {
        return new Schedule(this, budget).resolved(turns);
    }

    /** The id of a mover or an obstacle, if it has one. */
    public @Nullable String id(Kind kind, int index) {
        return kind == Kind.MOVER ? movers.get(index).shape().tags().id() : obstacles.id(index);
    }
}
