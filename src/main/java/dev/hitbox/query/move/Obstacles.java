package dev.hitbox.query.move;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.NarrowPhase;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.Relation;
import dev.hitbox.narrowphase.cast.ShapeCast;
import dev.hitbox.narrowphase.cast.ShapeCastHit;
import dev.hitbox.query.move.MoveQuery.Hit;
import dev.hitbox.scene.Scene;
import dev.hitbox.scene.SceneIndex;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The scene as one move sees it: casts, overlap tests and depenetration that honour triggers and one-way shapes. */
final class Obstacles {
    /** The heap that an obstacle takes during depenetration. */
    private static final int BYTES_PER_OBSTACLE = 2048;

    private static final int BYTES_PER_HIT = 160;

    private final MoveQuery query;
    private final Scene scene;
    private final SceneIndex.View view;
    private final Set<String> triggerLayers;
    private final @Nullable OneWayPlatforms oneWay;
    private final Budget budget;

    Obstacles(MoveQuery query, SceneIndex.View view, Set<String> triggerLayers, Budget budget) {
        this.query = query;
        this.scene = query.shapes();
        this.view = view;
        this.triggerLayers = triggerLayers;
        this.budget = budget;
        CharacterSettings character = query.character();
        oneWay = character == null
                ? null
                : new OneWayPlatforms(character, this::platformsNear, query.tolerance(), budget);
    }

    /** What first blocks a shape that starts at {@code offset} from its own position, even if only at the very end. */
    @Nullable
    ShapeCastHit cast(PreparedShape mover, Vec offset, Vec delta, Tolerance tolerance) {
        ShapeCast cast = newCast(mover, offset, delta, tolerance);
        view.along(cast.start(), cast.direction(), cast::limit, i -> {
            if (isSolid(i)) {
                cast.add(i, scene.prepared(i));
            } else if (oneWay != null && isOneWay(i)) {
                Bounds swept = cast.start().union(cast.start().translated(delta));
                for (PreparedShape platform : oneWay.platformsOf(scene.prepared(i), swept)) {
                    ShapeCastHit hit = castAt(i, platform, newCast(mover, offset, delta, tolerance));
                    if (hit != null && oneWay.blocks(platform, mover, delta, hit)) {
                        cast.add(i, platform);
                    }
                }
            }
        });
        return cast.first();
    }

    /** The first touch of each shape along a straight path, whether it blocks or not, in no order. */
    List<ShapeCastHit> castAll(PreparedShape mover, Vec offset, Vec delta, IntPredicate wanted) {
        var hits = new ArrayList<ShapeCastHit>();
        ShapeCast path = newCast(mover, offset, delta, query.tolerance());
        view.along(path.start(), path.direction(), path::limit, i -> {
            ShapeCastHit hit = wanted.test(i)
                    ? castAt(i, scene.prepared(i), newCast(mover, offset, delta, query.tolerance()))
                    : null;
            if (hit != null) {
                budget.reserve(BYTES_PER_HIT);
                hits.add(hit);
            }
        });
        return hits;
    }

    private static @Nullable ShapeCastHit castAt(int i, PreparedShape shape, ShapeCast cast) {
        cast.add(i, shape);
        return cast.first();
    }

    private ShapeCast newCast(PreparedShape mover, Vec offset, Vec delta, Tolerance tolerance) {
        return new ShapeCast(mover, offset, delta, tolerance, budget);
    }

    boolean isSolid(int i) {
        return !isIn(triggerLayers, i) && !isIn(query.oneWayLayers(), i);
    }

    private boolean isOneWay(int i) {
        return !isIn(triggerLayers, i) && isIn(query.oneWayLayers(), i);
    }

    private boolean isIn(Set<String> layers, int i) {
        return !layers.isEmpty() && layers.contains(scene.layer(i));
    }

    private List<PreparedShape> platformsNear(Bounds region) {
        var platforms = new ArrayList<PreparedShape>();
        view.overlapping(region, i -> {
            if (oneWay != null && isOneWay(i)) {
                platforms.addAll(oneWay.platformsOf(scene.prepared(i), region));
            }
        });
        return platforms;
    }

    /** The wanted shapes that overlap this one, in order. The tolerance is taken at that magnitude or more. */
    List<Integer> overlapping(PreparedShape shape, Tolerance tolerance, double magnitude, IntPredicate wanted) {
        var found = new ArrayList<Integer>();
        view.overlapping(shape.bounds(), i -> {
            if (wanted.test(i) && overlaps(scene.prepared(i), shape, tolerance, magnitude)) {
                budget.reserve(24);
                found.add(i);
            }
        });
        found.sort(null);
        return found;
    }

    private boolean overlaps(PreparedShape obstacle, PreparedShape shape, Tolerance tolerance, double magnitude) {
        double within = tolerance.at(Math.max(magnitude, obstacle.bounds().magnitude()));
        return new NarrowPhase(Tolerance.of(within), budget).relation(obstacle, shape) == Relation.OVERLAPPING;
    }

    /** The shortest push out of all solid shapes together, or null if none up to that length is found. */
    @Nullable
    Vec depenetration(PreparedShape shape, Tolerance tolerance, double maxLength) {
        var near = new ArrayList<Integer>();
        view.overlapping(shape.bounds().grown(maxLength), i -> {
            if (isSolid(i)) {
                budget.reserve(BYTES_PER_OBSTACLE);
                near.add(i);
            }
        });
        List<PreparedShape> obstacles =
                near.stream().sorted().map(scene::prepared).toList();
        Vec push = new NarrowPhase(tolerance, budget).depenetrate(shape, obstacles, maxLength);
        budget.release((long) BYTES_PER_OBSTACLE * near.size());
        return push;
    }

    Hit describe(ShapeCastHit hit, double fraction) {
        int part = scene.prepared(hit.obstacle()).partAt(hit.point(), budget);
        return new Hit(hit.obstacle(), part, fraction, hit.point(), hit.normal(), hit.offset());
    }
}
