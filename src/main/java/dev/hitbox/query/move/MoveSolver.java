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
import dev.hitbox.narrowphase.cast.ShapeCastHit;
import dev.hitbox.query.move.MovePath.Vertex;
import dev.hitbox.query.move.MoveQuery.Hit;
import dev.hitbox.query.move.MoveQuery.Move;
import dev.hitbox.query.move.MoveQuery.Response;
import dev.hitbox.query.move.MoveQuery.Result;
import dev.hitbox.scene.SceneIndex;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One move from start to end: depenetration, the motion that the response asks for, then triggers and ground. */
public final class MoveSolver {
    private final MoveQuery query;
    private final Move move;
    private final SceneIndex index;
    private final Budget budget;
    private final Set<String> triggerLayers;
    private final PreparedShape mover;

    private final MoverCast cast;
    private final @Nullable GroundProbe ground;
    private final MovePath path = new MovePath();

    public MoveSolver(MoveQuery query, Move move, SceneIndex index, Budget budget) {
        this.query = query;
        this.move = move;
        this.index = index;
        this.budget = budget;
        triggerLayers = Objects.requireNonNullElse(move.triggerLayers(), Set.of());
        mover = PreparedShape.of(move.shape().shape());
        cast = castAmong(move.layers(), triggerLayers);
        CharacterSettings character = query.character();
        ground = character == null ? null : GroundProbe.of(character, cast);
    }

    private MoverCast castAmong(Set<String> layers, Set<String> passed) {
        SceneIndex.View view = index.view(layers, move.shape().tags().group(), budget);
        return new MoverCast(query, mover, ShapeCast.magnitude(mover.bounds(), move.delta()), view, passed, budget);
    }

    public Result solve() {
        boolean passes = query.response() == Response.PASS;
        List<Integer> inside =
                cast.overlapping(mover, query.tolerance(), cast.magnitude(), i -> passes || cast.isSolid(i));
        if (passes) {
            path.advance(move.delta(), 1);
            return result(move.delta(), inside, entered(cast));
        }
        if (!inside.isEmpty()) {
            Vec push = cast.depenetration(mover, query.tolerance(), mover.hull().diameter());
            if (push == null) {
                return new Result(move.shape(), Vec.ZERO, List.of(), inside, true, List.of(), false, List.of(), null);
            }
            path.advance(push, 0);
        }
        if (ground != null && move.delta().dot(ground.up()) <= cast.slack()) {
            Vec resting = ground.beforeRounding(path.offset());
            if (resting != null) {
                path.advance(resting, 0);
            }
        }
        if (ground != null && query.response() == Response.SLIDE) {
            new CharacterController(ground, move.delta(), path).run();
        } else {
            slide();
        }
        return result(withoutSinking(path.offset()), inside, path.hits());
    }

    private Result result(Vec delta, List<Integer> startedInside, List<Hit> hits) {
        List<Vec> offsets =
                path.vertices().stream().skip(1).map(MovePath.Vertex::offset).toList();
        List<Hit> crossed = triggerLayers.isEmpty() ? List.of() : entered(castAmong(triggerLayers, Set.of()));
        GroundProbe.Ground under = ground == null ? null : ground.within(delta, 0);
        Vec normal = under == null ? null : under.normal();
        return new Result(
                moved(delta), delta, offsets, startedInside, false, hits, path.isTruncated(), crossed, normal);
    }

    /** Rounding leaves a sliding mover slightly inside a surface. Left there, it would sink further with each move. */
    private Vec withoutSinking(Vec delta) {
        var strict = new Tolerance(query.tolerance().absolute(), Tolerance.ROUNDING.relative() / 2);
        PreparedShape arrived = mover.translated(delta);
        List<Integer> penetrated =
                cast.overlapping(arrived, strict, arrived.bounds().magnitude(), cast::isSolid);
        if (penetrated.isEmpty()) {
            return delta;
        }
        double obstacleMagnitude = penetrated.stream()
                .mapToDouble(i -> query.shapes().bounds(i).magnitude())
                .max()
                .orElseThrow();
        Vec lift = cast.depenetration(arrived, strict, 64 * strict.at(Math.max(obstacleMagnitude, cast.magnitude())));
        return lift == null ? delta : delta.plus(lift);
    }

    private TaggedShape moved(Vec delta) {
        Shape shape = mover.shape().translated(delta);
        if (!Coordinates.inRange(shape.bounds().magnitude())) {
            throw LimitException.work("A move would end beyond 1e15, the limit of a coordinate. Shorten its delta.");
        }
        return move.shape().with(shape);
    }

    /** Collide and slide: casts the mover, and projects the rest of the move onto each surface that it hits. */
    private void slide() {
        Vec delta = move.delta();
        Vec remaining = delta;
        while (remaining.dot(delta.unit()) > Tolerance.ROUNDING.at(delta.length())) {
            ShapeCastHit hit = cast.blocking(path.offset(), remaining);
            // Two surfaces hold the mover if the slide leads straight back into the one before the last.
            if (hit != null && hit.distance() <= cast.slack() && path.hadNormal(2, hit.normal())) {
                return;
            }
            if (hit == null) {
                path.advance(path.offset().plus(remaining), 1);
                return;
            }
            if (path.hits().size() == MoverCast.MAX_PER_MOVE) {
                path.truncate();
                return;
            }
            double fraction = Math.min(1, hit.distance() / remaining.length());
            path.advance(hit.offset(), fraction);
            path.add(cast.describe(hit, path.fraction()));
            Vec tangent = hit.normal().left();
            remaining = query.response() == Response.SLIDE
                    ? tangent.times(remaining.dot(tangent) * (1 - fraction))
                    : Vec.ZERO;
        }
    }

    /**
     * The shapes that the mover enters along its path, each at its first touch, by fraction and then index. One that it
     * starts in is not entered, and one that it only reaches is left to the next move, so a chain of moves reports each
     * entry once.
     */
    private List<Hit> entered(MoverCast shapes) {
        var entered = new HashSet<>(shapes.overlapping(mover, query.tolerance(), cast.magnitude(), i -> true));
        double minDepth = Math.max(cast.slack(), query.tolerance().absolute());
        var hits = new ArrayList<Hit>();
        for (int i = 1; i < path.vertices().size(); i++) {
            Vertex from = path.vertices().get(i - 1);
            Vertex to = path.vertices().get(i);
            Vec delta = to.offset().minus(from.offset());
            if (delta.length() <= minDepth) {
                continue;
            }
            for (ShapeCastHit hit : shapes.all(from.offset(), delta, k -> !entered.contains(k))) {
                if (hit.distance() < delta.length() - minDepth) {
                    entered.add(hit.obstacle());
                    double fraction = hit.distance() / delta.length();
                    hits.add(shapes.describe(hit, from.fraction() + fraction * (to.fraction() - from.fraction())));
                }
            }
        }
        hits.sort(Comparator.comparingDouble(Hit::fraction).thenComparingInt(Hit::index));
        return hits;
    }
}
