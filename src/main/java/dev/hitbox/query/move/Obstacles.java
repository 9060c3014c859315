package dev.hitbox.query.move;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Transform;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Point;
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

/** The scene as one move sees it: shape casts, overlap tests and depenetration that honour triggers and one-way shapes. */
final class Obstacles {
    /** The heap that an obstacle takes during depenetration. */
    private static final int BYTES_PER_OBSTACLE = 2048;

    private final MoveQuery query;
    private final Scene scene;
    private final SceneIndex.View view;
    private final Set<String> triggerLayers;
    private final Budget budget;

    Obstacles(MoveQuery query, SceneIndex index, Set<String> layers, Set<String> triggerLayers, Budget budget) {
        this.query = query;
        this.scene = query.shapes();
        this.view = index.view(layers, budget);
        this.triggerLayers = triggerLayers;
        this.budget = budget;
    }

    /** What first blocks a shape that starts at {@code offset} from its own position, even if only at the very end. */
    @Nullable
    ShapeCastHit cast(PreparedShape mover, Vec offset, Vec delta, Tolerance tolerance) {
        ShapeCast cast = newCast(mover, offset, delta, tolerance);
        view.along(cast.start(), cast.direction(), cast::limit, i -> {
            if (isSolid(i) || (isOneWay(i) && landsOn(i, mover, offset, delta, tolerance))) {
                cast.add(i, scene.prepared(i));
            }
        });
        return cast.first();
    }

    /** The first touch of each shape along a straight path, whether it blocks or not, in no order. */
    List<ShapeCastHit> castAll(PreparedShape mover, Vec offset, Vec delta, IntPredicate wanted) {
        var hits = new ArrayList<ShapeCastHit>();
        ShapeCast path = newCast(mover, offset, delta, query.tolerance());
        view.along(path.start(), path.direction(), path::limit, i -> {
            ShapeCastHit hit = wanted.test(i) ? castAt(i, mover, offset, delta, query.tolerance()) : null;
            if (hit != null) {
                budget.reserve(160);
                hits.add(hit);
            }
        });
        return hits;
    }

    private @Nullable ShapeCastHit castAt(int i, PreparedShape mover, Vec offset, Vec delta, Tolerance tolerance) {
        ShapeCast cast = newCast(mover, offset, delta, tolerance);
        cast.add(i, scene.prepared(i));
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

    /** A one-way shape blocks a mover that meets its top from outside. Its ground also bears one that walks uphill. */
    private boolean landsOn(int i, PreparedShape mover, Vec offset, Vec delta, Tolerance tolerance) {
        CharacterSettings character = query.character();
        ShapeCastHit hit = castAt(i, mover, offset, delta, tolerance);
        if (character == null || hit == null) {
            return false;
        }
        boolean fromAbove =
                character.isGround(hit.normal()) || (character.facesUp(hit.normal()) && delta.dot(character.up()) < 0);
        return fromAbove && !isPartWayThrough(translated(mover, hit.offset()), hit.point());
    }

    /** Asking about every one-way shape at the point keeps the corner of a tile from catching one inside the next. */
    private boolean isPartWayThrough(PreparedShape mover, Vec point) {
        PreparedShape contact = PreparedShape.of(new Point(point.x(), point.y()));
        var found = new boolean[1];
        view.overlapping(Bounds.at(point), i -> {
            if (!found[0] && isOneWay(i)) {
                PreparedShape platform = scene.prepared(i);
                var tolerance = new Tolerance(query.tolerance().absolute(), 16 * Tolerance.ROUNDING.relative());
                var narrowPhase = new NarrowPhase(tolerance, budget);
                found[0] = narrowPhase.relation(platform, mover) == Relation.OVERLAPPING
                        && narrowPhase.relation(platform, contact) != Relation.SEPARATE;
            }
        });
        return found[0];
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

    /** A compound keeps the union of its parts. */
    static PreparedShape translated(PreparedShape shape, Vec by) {
        return shape.isCompound()
                ? shape.transformed(Transform.of(by.x(), by.y(), 0))
                : PreparedShape.of(shape.shape().translated(by));
    }

    Hit describe(ShapeCastHit hit, double fraction) {
        int part = scene.prepared(hit.obstacle()).partAt(hit.point(), budget);
        return new Hit(hit.obstacle(), part, fraction, hit.point(), hit.normal(), hit.offset());
    }
}
