package dev.hitbox.query.paths;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.Warnings;
import dev.hitbox.query.paths.Conflict.Kind;
import dev.hitbox.query.paths.search.ConflictSearch;
import dev.hitbox.scene.LayerPairs;
import dev.hitbox.scene.Scene;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * When movers on timed paths are nearer than a clearance to each other or to obstacles.
 *
 * @param precision the depth of the deepest intrusion that may be missed; by default it goes by each mover's size
 */
public record PathsQuery(
        List<Mover> movers, Scene obstacles, double clearance, OptionalDouble precision, LayerPairs layerPairs) {
    public List<Conflict> answer(Budget budget, Warnings warnings) {
        PathWarnings.add(this, budget, warnings);
        return ConflictSearch.find(this, budget, warnings);
    }

    /** The id of a mover or an obstacle, if it has one. */
    public @Nullable String id(Kind kind, int index) {
        return kind == Kind.MOVER ? movers.get(index).shape().tags().id() : obstacles.id(index);
    }
}
