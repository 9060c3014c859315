package dev.hitbox.query.move;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.query.ParallelQueries;
import dev.hitbox.scene.Scene;
import dev.hitbox.scene.SceneIndex;
import java.util.List;
import java.util.Set;

/** Kinematic moves among static shapes: where each mover ends, and what stopped it. Movers do not see each other. */
public record MoveQuery(Scene shapes, List<Move> moves, Response response, Tolerance tolerance) {
    /** What becomes of the rest of a move after a hit. */
    public enum Response {
        SLIDE,
        STOP
    }

    /**
     * A convex shape with area, and where it wants to go.
     *
     * @param layers those that it sees; empty for all
     */
    public record Move(TaggedShape shape, Vec delta, Set<String> layers) {}

    /**
     * A surface that stopped or turned the mover.
     *
     * @param fraction of the whole move that was used up by then
     * @param normal faces the mover
     * @param travelled the mover's displacement by then
     */
    public record Hit(int index, double fraction, Vec point, Vec normal, Vec travelled) {}

    /** The moved shape; {@code delta} includes any push out of the shapes that it {@code startedInside}. */
    public record Result(TaggedShape shape, Vec delta, List<Integer> startedInside, boolean stuck, List<Hit> hits) {}

    public List<Result> answer(Budget budget, Warnings warnings) {
        var index = new SceneIndex(shapes, moves.stream().map(Move::layers), tolerance, budget, warnings);
        var count = new ParallelQueries.HitCount("Send fewer moves.");
        return ParallelQueries.to(moves.size(), budget, (i, own) -> {
            Move move = moves.get(i);
            Result result = new MoveAndSlide(this, move, index.view(move.layers, own), own).run();
            own.reserve(128 + result.shape.bytes());
            count.add(result.hits.size() + result.startedInside.size(), own);
            return result;
        });
    }
}
