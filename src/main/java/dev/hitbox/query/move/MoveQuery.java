package dev.hitbox.query.move;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.option.Option;
import dev.hitbox.option.Options;
import dev.hitbox.option.ValueType.Choice;
import dev.hitbox.scene.Scene;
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
        public Move {
            if (!shape.shape().hasArea() && !shape.shape().isEmpty()) {
                throw InvalidInputException.at(
                        "/shape", "A mover must have area. To follow a point along a path, use /v1/raycast.");
            }
        }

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
            @Nullable Vec groundNormal) {
        /** The number of shapes that it names. */
        public int hitCount() {
            return hits.size() + crossed.size() + startedInside.size();
        }

        /** An upper estimate of its heap, without the hits. */
        public long bytes() {
            return 192 + shape.bytes() + (long) BYTES_PER_PATH_POINT * path.size();
        }
    }

    Set<String> oneWayLayers() {
        return character == null ? Set.of() : character.oneWayLayers();
    }

    /** The sets of layers that its moves see. Naming the one-way layers too draws the warning for one that no shape has. */
    public Stream<Set<String>> layerSets() {
        Stream<@Nullable Set<String>> special =
                Stream.concat(moves.stream().map(Move::triggerLayers), Stream.of(oneWayLayers()));
        return Stream.concat(
                moves.stream().map(Move::layers), special.filter(layers -> layers != null && !layers.isEmpty()));
    }
}
