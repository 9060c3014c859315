package dev.hitbox.query.move;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.option.Option;
import dev.hitbox.option.Options;
import dev.hitbox.option.ValueType.Choice;
import dev.hitbox.query.ParallelQueries;
import dev.hitbox.scene.Scene;
import dev.hitbox.scene.SceneIndex;
import dev.hitbox.scene.SceneOptions;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Kinematic moves among static shapes: where each mover ends, and what stopped it. Movers do not see each other.
 *
 * @param character null unless the movers are characters
 */
public record MoveQuery(
        Scene shapes,
        List<Move> moves,
        Response response,
        @Nullable CharacterSettings character,
        Tolerance tolerance) {
    private static final Option<Response> RESPONSE = new Option<>(
            "response",
            Choice.of(Response.class),
            Response.SLIDE,
            "After a hit, `slide` goes on along the surface and `stop` ends the move. With `pass` nothing blocks, and"
                    + " `hits` has the first touch of every shape that the mover enters.");

    public static final List<Option<?>> OPTIONS = List.of(RESPONSE, SceneOptions.TOLERANCE);

    public static MoveQuery of(Scene shapes, List<Move> moves, @Nullable CharacterSettings character, Options options) {
        return new MoveQuery(shapes, moves, options.get(RESPONSE), character, SceneOptions.tolerance(options));
    }

    private static final int BYTES_PER_PATH_POINT = 40;

    /** What becomes of the rest of a move after a hit. */
    public enum Response {
        SLIDE,
        STOP,
        PASS
    }

    /**
     * A shape with area, and where it wants to go.
     *
     * @param layers those that it sees; empty for all
     * @param triggerLayers those that it passes through and reports; null if it does not ask for such a report
     */
    public record Move(
            TaggedShape shape,
            Vec delta,
            Set<String> layers,
            @Nullable Set<String> triggerLayers) {
        public Move with(TaggedShape other) {
            return new Move(other, delta, layers, triggerLayers);
        }
    }

    /**
     * A surface that the mover met.
     *
     * @param part of a compound, or else {@link dev.hitbox.narrowphase.PreparedShape#NO_PART}
     * @param fraction of the whole move that was used up by then
     * @param normal faces the mover
     * @param travelled the mover's displacement by then
     */
    public record Hit(int index, int part, double fraction, Vec point, Vec normal, Vec travelled) {}

    /**
     * The moved shape.
     *
     * @param delta includes any push out of the shapes that it {@code startedInside}
     * @param path its displacements wherever it changed direction, and at the end
     * @param truncated whether the limit on hits cut the move short
     * @param crossed the triggers that it entered
     * @param groundNormal null unless it is a character that ends on the ground
     */
    public record Result(
            TaggedShape shape,
            Vec delta,
            List<Vec> path,
            List<Integer> startedInside,
            boolean stuck,
            List<Hit> hits,
            boolean truncated,
            List<Hit> crossed,
            @Nullable Vec groundNormal) {}

    public List<Result> answer(Budget budget, Warnings warnings) {
        var index = new SceneIndex(shapes, layerSets(), tolerance, budget, warnings);
        var count = new ParallelQueries.HitCount("Send fewer moves.");
        return ParallelQueries.answerAll(moves.size(), budget, (i, own) -> {
            long prepared = PreparedShape.bytes(moves.get(i).shape().shape());
            own.reserve(prepared);
            Result result = new MoveSolver(this, moves.get(i), index, own).solve();
            own.release(prepared);
            own.reserve(192 + result.shape.bytes() + (long) BYTES_PER_PATH_POINT * result.path.size());
            count.add(result.hits.size() + result.crossed.size() + result.startedInside.size(), own);
            return result;
        });
    }

    Set<String> oneWayLayers() {
        return character == null ? Set.of() : character.oneWayLayers();
    }

    /** Naming the one-way layers too draws the warning for one that no shape has. */
    private Stream<Set<String>> layerSets() {
        Stream<@Nullable Set<String>> special =
                Stream.concat(moves.stream().map(Move::triggerLayers), Stream.of(oneWayLayers()));
        return Stream.concat(
                moves.stream().map(Move::layers), special.filter(layers -> layers != null && !layers.isEmpty()));
    }
}
