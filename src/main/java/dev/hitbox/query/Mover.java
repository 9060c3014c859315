package dev.hitbox.query;

import dev.hitbox.geometry.Coordinates;
import dev.hitbox.geometry.Shape;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.guard.Budget;
import dev.hitbox.guard.LimitException;
import dev.hitbox.narrowphase.Collider;
import dev.hitbox.narrowphase.Impact;
import dev.hitbox.narrowphase.NarrowPhase;
import dev.hitbox.narrowphase.Relation;
import dev.hitbox.narrowphase.Sweep;
import dev.hitbox.query.MoveQuery.Hit;
import dev.hitbox.query.MoveQuery.Move;
import dev.hitbox.query.MoveQuery.Response;
import dev.hitbox.query.MoveQuery.Result;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One move: out of whatever the shape starts in, then along its path and the surfaces that it meets. */
final class Mover {
    private static final int MOST_HITS = 8;

    /** The heap that an obstacle takes while it is in a search for a way out. */
    private static final int BYTES_PER_OBSTACLE = 2048;

    private final MoveQuery query;
    private final Move move;
    private final SceneIndex.View view;
    private final Budget budget;
    private final Collider body;
    private final List<Hit> hits = new ArrayList<>();

    Mover(MoveQuery query, Move move, SceneIndex.View view, Budget budget) {
        this.query = query;
        this.move = move;
        this.view = view;
        this.budget = budget;
        this.body = Collider.of(move.shape().shape());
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
            Impact impact = firstImpact(offset, rest);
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
            if (query.response() == Response.STOP || hits.size() == MOST_HITS) {
                break;
            }
            Vec tangent = impact.normal().left();
            rest = tangent.times(rest.dot(tangent) * (1 - share));
        }
        return offset;
    }

    /** A surface that the mover only reaches as its move ends has not stopped it. */
    private @Nullable Impact firstImpact(Vec offset, Vec delta) {
        var sweep = new Sweep(body.hull(), offset, delta, query.tolerance(), budget);
        view.along(
                sweep.start(),
                sweep.direction(),
                sweep::limit,
                i -> sweep.add(i, query.shapes().collider(i)));
        Impact impact = sweep.first();
        boolean arrives = impact != null && impact.distance() > 0 && impact.distance() >= delta.length() - slack() / 4;
        return arrives ? null : impact;
    }

    /** Whether the last surface turned the mover straight back into the one before. */
    private boolean isWedged(Impact impact) {
        return hits.size() >= 2
                && impact.distance() <= slack()
                && impact.normal().minus(hits.get(hits.size() - 2).normal()).length() < 1e-9;
    }

    /** Rounding leaves a sliding mover a hair inside a surface. Left there, it would sink further with each move. */
    private Vec withoutCreep(Vec delta) {
        var strict = new Tolerance(query.tolerance().absolute(), Tolerance.ROUNDING.relative() / 2);
        Collider arrived = Collider.of(body.shape().translated(delta));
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
    private List<Integer> overlapped(Collider shape, Tolerance tolerance, double magnitude) {
        var found = new ArrayList<Integer>();
        view.overlapping(shape.bounds(), i -> {
            Collider obstacle = query.shapes().collider(i);
            double within = tolerance.at(Math.max(magnitude, obstacle.bounds().magnitude()));
            if (new NarrowPhase(Tolerance.of(within), budget).relation(obstacle, shape) == Relation.OVERLAPPING) {
                budget.reserve(24);
                found.add(i);
            }
        });
        found.sort(null);
        return found;
    }

    private @Nullable Vec escape(Collider shape, Tolerance tolerance, double longest) {
        var near = new ArrayList<Integer>();
        view.overlapping(shape.bounds().grown(longest), i -> {
            budget.reserve(BYTES_PER_OBSTACLE);
            near.add(i);
        });
        List<Collider> obstacles =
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
        return Sweep.magnitude(body.bounds(), move.delta());
    }
}
