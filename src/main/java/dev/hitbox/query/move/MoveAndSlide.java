package dev.hitbox.query.move;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.LimitException;
import dev.hitbox.geometry.Coordinates;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.narrowphase.NarrowPhase;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.Relation;
import dev.hitbox.narrowphase.cast.ShapeCast;
import dev.hitbox.narrowphase.cast.ShapeCastHit;
import dev.hitbox.query.move.MoveQuery.Hit;
import dev.hitbox.query.move.MoveQuery.Move;
import dev.hitbox.query.move.MoveQuery.Response;
import dev.hitbox.query.move.MoveQuery.Result;
import dev.hitbox.scene.SceneIndex;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One move: out of whatever the shape starts in, then along its path and the surfaces that it meets. */
final class MoveAndSlide {
    private static final int MAX_HITS = 8;

    /** The heap that an obstacle takes while it is in a search for a way out. */
    private static final int BYTES_PER_OBSTACLE = 2048;

    private final MoveQuery query;
    private final Move move;
    private final SceneIndex.View view;
    private final Budget budget;
    private final PreparedShape body;
    private final List<Hit> hits = new ArrayList<>();

    MoveAndSlide(MoveQuery query, Move move, SceneIndex.View view, Budget budget) {
        this.query = query;
        this.move = move;
        this.view = view;
        this.budget = budget;
        this.body = PreparedShape.of(move.shape().shape());
    }

    Result run() {
        List<Integer> inside = overlapped(body, query.tolerance(), pathMagnitude());
        Vec push = inside.isEmpty()
                ? Vec.ZERO
                : escape(body, query.tolerance(), body.hull().diameter());
        if (push == null) {
            return new Result(move.shape(), Vec.ZERO, inside, true, List.of());
        }
        Vec delta = withoutCreep(travel(push));
        return new Result(move.shape().with(moved(delta)), delta, inside, false, hits);
    }

    private Vec travel(Vec start) {
        Vec offset = start;
        Vec rest = move.delta();
        double fraction = 0;
        while (rest.dot(move.delta().unit())
                > Tolerance.ROUNDING.at(move.delta().length())) {
            ShapeCastHit impact = firstImpact(offset, rest);
            if (impact == null) {
                return offset.plus(rest);
            }
            if (isWedged(impact)) {
                break;
            }
            double share = Math.min(1, impact.distance() / rest.length());
            fraction += (1 - fraction) * share;
            offset = impact.offset();
            hits.add(new Hit(impact.obstacle(), fraction, impact.point(), impact.normal(), offset));
            if (query.response() == Response.STOP || hits.size() == MAX_HITS) {
                break;
            }
            Vec tangent = impact.normal().left();
            rest = tangent.times(rest.dot(tangent) * (1 - share));
        }
        return offset;
    }

    /** A surface that the mover only reaches as its move ends has not stopped it. */
    private @Nullable ShapeCastHit firstImpact(Vec offset, Vec delta) {
        var sweep = new ShapeCast(body.hull(), offset, delta, query.tolerance(), budget);
        view.along(
                sweep.start(),
                sweep.direction(),
                sweep::limit,
                i -> sweep.add(i, query.shapes().collider(i)));
        ShapeCastHit impact = sweep.first();
        boolean arrives = impact != null && impact.distance() > 0 && impact.distance() >= delta.length() - slack() / 4;
        return arrives ? null : impact;
    }

    /** Whether the last surface turned the mover straight back into the one before. */
    private boolean isWedged(ShapeCastHit impact) {
        return hits.size() >= 2
                && impact.distance() <= slack()
                && impact.normal().minus(hits.get(hits.size() - 2).normal()).length() < 1e-9;
    }

    /** Rounding leaves a sliding mover a hair inside a surface. Left there, it would sink further with each move. */
    private Vec withoutCreep(Vec delta) {
        var strict = new Tolerance(query.tolerance().absolute(), Tolerance.ROUNDING.relative() / 2);
        PreparedShape arrived = PreparedShape.of(body.shape().translated(delta));
        List<Integer> sunk = overlapped(arrived, strict, arrived.bounds().magnitude());
        if (sunk.isEmpty()) {
            return delta;
        }
        double around = sunk.stream()
                .mapToDouble(i -> query.shapes().bounds(i).magnitude())
                .max()
                .orElseThrow();
        Vec lift = escape(arrived, strict, 64 * strict.at(Math.max(around, pathMagnitude())));
        return lift == null ? delta : delta.plus(lift);
    }

    /** The shapes that overlap this one, in order. The tolerance is taken at that magnitude or more. */
    private List<Integer> overlapped(PreparedShape shape, Tolerance tolerance, double magnitude) {
        var found = new ArrayList<Integer>();
        view.overlapping(shape.bounds(), i -> {
            PreparedShape obstacle = query.shapes().collider(i);
            double within = tolerance.at(Math.max(magnitude, obstacle.bounds().magnitude()));
            if (new NarrowPhase(Tolerance.of(within), budget).relation(obstacle, shape) == Relation.OVERLAPPING) {
                budget.reserve(24);
                found.add(i);
            }
        });
        found.sort(null);
        return found;
    }

    private @Nullable Vec escape(PreparedShape shape, Tolerance tolerance, double longest) {
        var near = new ArrayList<Integer>();
        view.overlapping(shape.bounds().grown(longest), i -> {
            budget.reserve(BYTES_PER_OBSTACLE);
            near.add(i);
        });
        List<PreparedShape> obstacles =
                near.stream().sorted().map(query.shapes()::collider).toList();
        Vec push = new NarrowPhase(tolerance, budget).escape(shape, obstacles, longest);
        budget.release((long) BYTES_PER_OBSTACLE * near.size());
        return push;
    }

    private Shape moved(Vec delta) {
        Shape shape = body.shape().translated(delta);
        if (!Coordinates.inRange(shape.bounds().magnitude())) {
            throw LimitException.work("A move would end beyond 1e15, the limit of a coordinate. Shorten its delta.");
        }
        return shape;
    }

    private double slack() {
        return Tolerance.ROUNDING.at(pathMagnitude());
    }

    private double pathMagnitude() {
        return ShapeCast.magnitude(body.bounds(), move.delta());
    }
}
