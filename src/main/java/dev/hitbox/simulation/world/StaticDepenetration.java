package dev.hitbox.simulation.world;

import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.ClosestPoints;
import dev.hitbox.narrowphase.NarrowPhase;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.Relation;
import dev.hitbox.narrowphase.SignedDistance;
import dev.hitbox.narrowphase.cast.ShapeCastHit;
import dev.hitbox.simulation.world.ObstacleQueries.NearbyPart;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Depenetration from static geometry: pushes a body out of the obstacles that it overlaps, and reports each surface
 * that it then lies against.
 */
public final class StaticDepenetration {
    /** Each search for the minimum translation reaches this many times as far as the last. */
    private static final int REACH_GROWTH = 4;

    private static final int MAX_SEARCHES = 6;

    private final World world;
    private final Bodies bodies;
    private final ObstacleQueries obstacles;
    private final NarrowPhase narrowPhase;

    public StaticDepenetration(World world) {
        this.world = world;
        this.bodies = world.bodies();
        this.obstacles = world.obstacles();
        this.narrowPhase = new NarrowPhase(Tolerance.ROUNDING, world.budget());
    }

    /** From one obstacle after another, as the textbook does: the side of the next tile can push the body back. */
    public void fromEach(int body, Consumer<ShapeCastHit> surfaces) {
        List<Integer> near = obstacles.around(body, bodies.position(body), 0);
        int last = -1;
        int next = 0;
        while (next < near.size()) {
            int index = near.get(next++);
            ShapeCastHit surface = index > last ? pushFrom(index, body) : null;
            if (surface != null) {
                surfaces.accept(surface);
                last = index;
                near = obstacles.around(body, bodies.position(body), 0);
                next = 0;
            }
        }
    }

    private @Nullable ShapeCastHit pushFrom(int index, int body) {
        PreparedShape placed = placed(body);
        if (narrowPhase.relation(obstacles.get(index), placed) != Relation.OVERLAPPING) {
            return null;
        }
        ClosestPoints push = narrowPhase.closestPoints(obstacles.get(index), placed);
        bodies.setPosition(body, bodies.position(body).plus(push.normal(), -push.distance()));
        return new ShapeCastHit(index, 0, bodies.position(body), push.pointA(), push.normal());
    }

    /**
     * From all the obstacles together, by the minimum translation that ends inside the walls, which no seam deflects.
     * No move is shorter than the push from the deepest part, so where that push frees the body there is no need to
     * search.
     */
    public void fromAll(int body, Consumer<ShapeCastHit> surfaces) {
        Vec start = bodies.position(body);
        List<Integer> near = obstacles.around(body, start, 0);
        NearbyPart deepest = deepest(body, start, near);
        if (deepest == null) {
            if (isEnclosed(body, start, near)) {
                search(body, bodies.size[body], surfaces);
            }
            return;
        }
        Vec normal = deepest.gap().normal();
        Vec end = start.plus(normal, -deepest.gap().distance());
        near = obstacles.around(body, end, 0);
        if (!world.walls().contain(body, end) || deepest(body, end, near) != null || isEnclosed(body, end, near)) {
            search(body, -deepest.gap().distance(), surfaces);
            return;
        }
        bodies.setPosition(body, end);
        ClosestPoints touch =
                deepest.part().closestPoints(bodies.hull(body), end, new SignedDistance(0, normal), deepest.slack());
        surfaces.accept(new ShapeCastHit(deepest.obstacle(), 0, end, touch.pointA(), normal));
    }

    private @Nullable NearbyPart deepest(int body, Vec anchor, List<Integer> candidates) {
        NearbyPart deepest = null;
        for (NearbyPart near : obstacles.partsWithin(body, anchor, 0, candidates)) {
            double distance = near.gap().distance();
            if (distance < -near.slack()
                    && (deepest == null || distance < deepest.gap().distance())) {
                deepest = near;
            }
        }
        return deepest;
    }

    /** For a body that overlaps no part: whether it lies wholly inside an obstacle whose parts are its edges. */
    private boolean isEnclosed(int body, Vec anchor, List<Integer> candidates) {
        for (int index : candidates) {
            if (obstacles
                    .get(index)
                    .encloses(anchor.plus(bodies.localShape(body).center()), world.budget())) {
                return true;
            }
        }
        return false;
    }

    /** A body that cannot be freed stays where it is. A cast back along the move finds the surfaces that it touches. */
    private void search(int body, double atLeast, Consumer<ShapeCastHit> surfaces) {
        Vec move = escape(body, Math.max(2 * atLeast, bodies.size[body] / REACH_GROWTH));
        if (move != null) {
            bodies.setPosition(body, bodies.position(body).plus(move));
            obstacles
                    .slide(body, bodies.position(body), move.negated(), 4 * bodies.tolerance(body))
                    .hits()
                    .forEach(surfaces);
        }
    }

    private @Nullable Vec escape(int body, double firstReach) {
        PreparedShape placed = placed(body);
        Vec move = null;
        double reach = firstReach;
        for (int i = 0; i < MAX_SEARCHES && move == null; i++, reach *= REACH_GROWTH) {
            move = narrowPhase.depenetrate(placed, solidsWithin(body, reach), reach);
        }
        return move;
    }

    private List<PreparedShape> solidsWithin(int body, double reach) {
        var solids = new ArrayList<PreparedShape>();
        obstacles.around(body, bodies.position(body), reach).forEach(index -> solids.add(obstacles.get(index)));
        solids.addAll(world.walls().slabsWithin(body, reach));
        return solids;
    }

    private PreparedShape placed(int body) {
        return PreparedShape.of(bodies.shapeAt(body, bodies.position(body)));
    }
}
