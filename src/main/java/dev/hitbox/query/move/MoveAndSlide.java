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

/** Collide and slide: depenetrates the mover, then casts it and projects the rest onto each surface that it hits. */
final class MoveAndSlide {
    private static final int MAX_HITS = 8;

    /** The heap that an obstacle takes during depenetration. */
    private static final int BYTES_PER_OBSTACLE = 2048;

    private final MoveQuery query;
    private final Move move;
    private final SceneIndex.View view;
    private final Budget budget;
    private final PreparedShape mover;
    private final List<Hit> hits = new ArrayList<>();

    MoveAndSlide(MoveQuery query, Move move, SceneIndex.View view, Budget budget) {
        this.query = query;
        this.move = move;
        this.view = view;
        this.budget = budget;
        this.mover = PreparedShape.of(move.shape().shape());
    }

    Result run() {
        List<Integer> inside = overlapping(mover, query.tolerance(), pathMagnitude());
        Vec push = inside.isEmpty()
                ? Vec.ZERO
                : depenetration(mover, query.tolerance(), mover.hull().diameter());
        if (push == null) {
            return new Result(move.shape(), Vec.ZERO, inside, true, List.of());
        }
        Vec delta = withoutSinking(slide(push));
        return new Result(move.shape().with(moved(delta)), delta, inside, false, hits);
    }

    private Vec slide(Vec start) {
        Vec offset = start;
        Vec remaining = move.delta();
        double fraction = 0;
        while (remaining.dot(move.delta().unit())
                > Tolerance.ROUNDING.at(move.delta().length())) {
            ShapeCastHit hit = cast(offset, remaining);
            if (hit == null) {
                return offset.plus(remaining);
            }
            if (isWedged(hit)) {
                break;
            }
            double share = Math.min(1, hit.distance() / remaining.length());
            fraction += (1 - fraction) * share;
            offset = hit.offset();
            hits.add(new Hit(hit.obstacle(), fraction, hit.point(), hit.normal(), offset));
            if (query.response() == Response.STOP || hits.size() == MAX_HITS) {
                break;
            }
            Vec tangent = hit.normal().left();
            remaining = tangent.times(remaining.dot(tangent) * (1 - share));
        }
        return offset;
    }

    /** A surface that the mover only reaches as its move ends has not stopped it. */
    private @Nullable ShapeCastHit cast(Vec offset, Vec delta) {
        var cast = new ShapeCast(mover.hull(), offset, delta, query.tolerance(), budget);
        view.along(
                cast.start(),
                cast.direction(),
                cast::limit,
                i -> cast.add(i, query.shapes().prepared(i)));
        ShapeCastHit hit = cast.first();
        boolean arrives = hit != null && hit.distance() > 0 && hit.distance() >= delta.length() - slack() / 4;
        return arrives ? null : hit;
    }

    /** Whether the slide leads straight back into the surface before the last, so that two surfaces hold the mover. */
    private boolean isWedged(ShapeCastHit hit) {
        return hits.size() >= 2
                && hit.distance() <= slack()
                && hit.normal().minus(hits.get(hits.size() - 2).normal()).length() < 1e-9;
    }

    /** Rounding leaves a sliding mover slightly inside a surface. Left there, it would sink further with each move. */
    private Vec withoutSinking(Vec delta) {
        var strict = new Tolerance(query.tolerance().absolute(), Tolerance.ROUNDING.relative() / 2);
        PreparedShape arrived = PreparedShape.of(mover.shape().translated(delta));
        List<Integer> penetrated = overlapping(arrived, strict, arrived.bounds().magnitude());
        if (penetrated.isEmpty()) {
            return delta;
        }
        double obstacleMagnitude = penetrated.stream()
                .mapToDouble(i -> query.shapes().bounds(i).magnitude())
                .max()
                .orElseThrow();
        Vec lift = depenetration(arrived, strict, 64 * strict.at(Math.max(obstacleMagnitude, pathMagnitude())));
        return lift == null ? delta : delta.plus(lift);
    }

    /** The shapes that overlap this one, in order. The tolerance is taken at that magnitude or more. */
    private List<Integer> overlapping(PreparedShape shape, Tolerance tolerance, double magnitude) {
        var found = new ArrayList<Integer>();
        view.overlapping(shape.bounds(), i -> {
            PreparedShape obstacle = query.shapes().prepared(i);
            double within = tolerance.at(Math.max(magnitude, obstacle.bounds().magnitude()));
            if (new NarrowPhase(Tolerance.of(within), budget).relation(obstacle, shape) == Relation.OVERLAPPING) {
                budget.reserve(24);
                found.add(i);
            }
        });
        found.sort(null);
        return found;
    }

    private @Nullable Vec depenetration(PreparedShape shape, Tolerance tolerance, double maxLength) {
        var near = new ArrayList<Integer>();
        view.overlapping(shape.bounds().grown(maxLength), i -> {
            budget.reserve(BYTES_PER_OBSTACLE);
            near.add(i);
        });
        List<PreparedShape> obstacles =
                near.stream().sorted().map(query.shapes()::prepared).toList();
        Vec push = new NarrowPhase(tolerance, budget).depenetrate(shape, obstacles, maxLength);
        budget.release((long) BYTES_PER_OBSTACLE * near.size());
        return push;
    }

    private Shape moved(Vec delta) {
        Shape shape = mover.shape().translated(delta);
        if (!Coordinates.inRange(shape.bounds().magnitude())) {
            throw LimitException.work("A move would end beyond 1e15, the limit of a coordinate. Shorten its delta.");
        }
        return shape;
    }

    private double slack() {
        return Tolerance.ROUNDING.at(pathMagnitude());
    }

    private double pathMagnitude() {
        return ShapeCast.magnitude(mover.bounds(), move.delta());
    }
}
