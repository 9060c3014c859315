package dev.hitbox.query.move;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.LimitException;
import dev.hitbox.geometry.Coordinates;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.cast.ShapeCast;
import dev.hitbox.query.move.MoveQuery.Hit;
import dev.hitbox.query.move.MoveQuery.Move;
import dev.hitbox.query.move.MoveQuery.Response;
import dev.hitbox.query.move.MoveQuery.Result;
import dev.hitbox.scene.SceneIndex;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One move from start to end: depenetration, the motion that the response asks for, then triggers and ground. */
final class MoveSolver {
    private final MoveQuery query;
    private final Move move;
    private final SceneIndex index;
    private final Budget budget;
    private final Set<String> triggerLayers;
    private final PreparedShape mover;
    private final Obstacles obstacles;
    private final MoverCast cast;
    private final MovePath path = new MovePath();

    MoveSolver(MoveQuery query, Move move, SceneIndex index, Budget budget) {
        this.query = query;
        this.move = move;
        this.index = index;
        this.budget = budget;
        triggerLayers = Objects.requireNonNullElse(move.triggerLayers(), Set.of());
        mover = PreparedShape.of(move.shape().shape());
        obstacles = new Obstacles(query, view(move.layers()), triggerLayers, budget);
        cast = new MoverCast(mover, obstacles, query.tolerance(), ShapeCast.magnitude(mover.bounds(), move.delta()));
    }

    private SceneIndex.View view(Set<String> layers) {
        return index.view(layers, move.shape().tags().group(), budget);
    }

    Result solve() {
        boolean passes = query.response() == Response.PASS;
        List<Integer> inside =
                obstacles.overlapping(mover, query.tolerance(), cast.magnitude(), i -> passes || obstacles.isSolid(i));
        if (passes) {
            path.advance(move.delta(), 1);
            return result(move.delta(), inside, Crossings.along(path, cast));
        }
        if (!inside.isEmpty()) {
            Vec push = obstacles.depenetration(
                    mover, query.tolerance(), mover.hull().diameter());
            if (push == null) {
                return new Result(move.shape(), Vec.ZERO, List.of(), inside, true, List.of(), false, List.of(), null);
            }
            path.advance(push, 0);
        }
        CharacterSettings character = query.character();
        if (character != null && move.delta().dot(character.up()) <= cast.slack()) {
            Vec resting = new GroundProbe(character, cast).beforeRounding(path.offset());
            if (resting != null) {
                path.advance(resting, 0);
            }
        }
        if (character != null && query.response() == Response.SLIDE) {
            new CharacterController(character, cast, move.delta(), path).run();
        } else {
            MoveAndSlide.run(cast, move.delta(), query.response() == Response.SLIDE, path);
        }
        return result(withoutSinking(path.offset()), inside, path.hits());
    }

    private Result result(Vec delta, List<Integer> startedInside, List<Hit> hits) {
        List<Vec> offsets =
                path.vertices().stream().skip(1).map(MovePath.Vertex::offset).toList();
        return new Result(
                moved(delta), delta, offsets, startedInside, false, hits, path.isTruncated(), crossed(), ground(delta));
    }

    /** Rounding leaves a sliding mover slightly inside a surface. Left there, it would sink further with each move. */
    private Vec withoutSinking(Vec delta) {
        var strict = new Tolerance(query.tolerance().absolute(), Tolerance.ROUNDING.relative() / 2);
        PreparedShape arrived = Movers.translated(mover, delta);
        List<Integer> penetrated =
                obstacles.overlapping(arrived, strict, arrived.bounds().magnitude(), obstacles::isSolid);
        if (penetrated.isEmpty()) {
            return delta;
        }
        double obstacleMagnitude = penetrated.stream()
                .mapToDouble(i -> query.shapes().bounds(i).magnitude())
                .max()
                .orElseThrow();
        Vec lift =
                obstacles.depenetration(arrived, strict, 64 * strict.at(Math.max(obstacleMagnitude, cast.magnitude())));
        return lift == null ? delta : delta.plus(lift);
    }

    private TaggedShape moved(Vec delta) {
        Shape shape = mover.shape().translated(delta);
        if (!Coordinates.inRange(shape.bounds().magnitude())) {
            throw LimitException.work("A move would end beyond 1e15, the limit of a coordinate. Shorten its delta.");
        }
        return move.shape().with(shape);
    }

    private List<Hit> crossed() {
        if (triggerLayers.isEmpty()) {
            return List.of();
        }
        var triggers = new Obstacles(query, view(triggerLayers), Set.of(), budget);
        return Crossings.along(path, new MoverCast(mover, triggers, cast.tolerance(), cast.magnitude()));
    }

    private @Nullable Vec ground(Vec offset) {
        CharacterSettings character = query.character();
        GroundProbe.Ground ground = character == null ? null : new GroundProbe(character, cast).under(offset);
        return ground == null ? null : ground.normal();
    }
}
