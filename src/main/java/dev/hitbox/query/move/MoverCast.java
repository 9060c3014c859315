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
import dev.hitbox.narrowphase.convex.Convex;
import dev.hitbox.query.move.MoveQuery.Hit;
import dev.hitbox.scene.SceneIndex;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * One mover among the shapes that it sees: casts, overlap tests and depenetration that honour triggers and one-way
 * platforms. Places are offsets from where the mover was at the start of its move.
 *
 * @param magnitude the size of the coordinates that the move's rounding errors go by
 */
record MoverCast(
        MoveQuery query,
        PreparedShape mover,
        double magnitude,
        SceneIndex.View view,
        Set<String> triggerLayers,
        Budget budget) {
    /** A slide is cut short after this many casts along its way. */
    static final int MAX_PER_MOVE = 1024;

    /** The heap that an obstacle takes during depenetration. */
    private static final int BYTES_PER_OBSTACLE = 2048;

    private static final int BYTES_PER_HIT = 160;

    PreparedShape prepared(int i) {
        return query.shapes().prepared(i);
    }

    Tolerance tolerance() {
        return query.tolerance();
    }

    /** A length that may be nothing but rounding. */
    double slack() {
        return Tolerance.ROUNDING.at(magnitude);
    }

    /** What stops the mover. A surface that it only reaches as its path ends does not. */
    @Nullable
    ShapeCastHit blocking(Vec offset, Vec delta) {
        ShapeCastHit hit = reaching(offset, delta);
        boolean arrives = hit != null && hit.distance() > 0 && hit.distance() >= delta.length() - slack() / 4;
        return arrives ? null : hit;
    }

    /** How far the mover gets. */
    Vec reached(Vec offset, Vec delta) {
        ShapeCastHit hit = blocking(offset, delta);
        return hit == null ? offset.plus(delta) : hit.offset();
    }

    /** The first surface that the mover reaches head-on. */
    @Nullable
    ShapeCastHit reaching(Vec offset, Vec delta) {
        return first(mover, offset, delta, tolerance());
    }

    /** What first blocks a shape that starts at {@code offset} from its own position, even if only at the very end. */
    @Nullable
    ShapeCastHit first(PreparedShape shape, Vec offset, Vec delta, Tolerance tolerance) {
        var cast = new ShapeCast(shape, offset, delta, tolerance, budget);
        CharacterSettings character = query.character();
        view.along(cast.start(), cast.direction(), cast::limit, i -> {
            if (isSolid(i)) {
                cast.add(i, prepared(i));
            } else if (character != null && isOneWay(i)) {
                var oneWay = new OneWayPlatforms(character, this);
                Bounds swept = cast.start().union(cast.start().translated(delta));
                for (PreparedShape platform : oneWay.platformsOf(prepared(i), swept)) {
                    ShapeCastHit hit = castAt(i, platform, new ShapeCast(shape, offset, delta, tolerance, budget));
                    if (hit != null && oneWay.blocks(platform, shape, delta, hit)) {
                        cast.add(i, platform);
                    }
                }
            }
        });
        return cast.first();
    }

    /** The first touch of each shape along a straight path, whether it blocks or not, in no order. */
    List<ShapeCastHit> all(Vec offset, Vec delta, IntPredicate wanted) {
        var hits = new ArrayList<ShapeCastHit>();
        ShapeCast path = new ShapeCast(mover, offset, delta, tolerance(), budget);
        view.along(path.start(), path.direction(), path::limit, i -> {
            ShapeCastHit hit = wanted.test(i)
                    ? castAt(i, prepared(i), new ShapeCast(mover, offset, delta, tolerance(), budget))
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

    boolean isSolid(int i) {
        return !isIn(triggerLayers, i) && !isIn(query.oneWayLayers(), i);
    }

    boolean isOneWay(int i) {
        return !isIn(triggerLayers, i) && isIn(query.oneWayLayers(), i);
    }

    private boolean isIn(Set<String> layers, int i) {
        return !layers.isEmpty() && layers.contains(query.shapes().layer(i));
    }

    /** The wanted shapes that overlap this one, in order. The tolerance is taken at a magnitude of {@code atLeast} or more. */
    List<Integer> overlapping(PreparedShape shape, Tolerance tolerance, double atLeast, IntPredicate wanted) {
        var found = new ArrayList<Integer>();
        view.overlapping(shape.bounds(), i -> {
            if (wanted.test(i) && overlaps(prepared(i), shape, tolerance, atLeast)) {
                budget.reserve(24);
                found.add(i);
            }
        });
        found.sort(null);
        return found;
    }

    private boolean overlaps(PreparedShape obstacle, PreparedShape shape, Tolerance tolerance, double atLeast) {
        double within = tolerance.at(Math.max(atLeast, obstacle.bounds().magnitude()));
        return new NarrowPhase(Tolerance.of(within), budget).relation(obstacle, shape) == Relation.OVERLAPPING;
    }

    /** The shortest push out of all solid shapes together, or null if none up to that length is found. */
    @Nullable
    Vec depenetration(PreparedShape shape, Tolerance tolerance, double maxLength) {
        var near = new ArrayList<Integer>();
        try (var memory = budget.hold(0)) {
            view.overlapping(shape.bounds().grown(maxLength), i -> {
                if (isSolid(i)) {
                    memory.add(BYTES_PER_OBSTACLE);
                    near.add(i);
                }
            });
            List<PreparedShape> obstacles =
                    near.stream().sorted().map(this::prepared).toList();
            return new NarrowPhase(tolerance, budget).depenetrate(shape, obstacles, maxLength);
        }
    }

    Hit describe(ShapeCastHit hit, double fraction) {
        int part = prepared(hit.obstacle()).partAt(hit.point(), budget);
        return new Hit(hit.obstacle(), part, fraction, hit.point(), hit.normal(), hit.offset());
    }

    /** How far the mover reaches from the origin along a unit direction. */
    double support(Vec direction) {
        return support(mover, direction);
    }

    /** A compound's hull would reach farther than its parts. */
    static double support(PreparedShape shape, Vec direction) {
        if (!shape.isCompound()) {
            return shape.hull().support(direction);
        }
        return shape.shape().placedParts().stream()
                .mapToDouble(part -> Convex.of(part).support(direction))
                .max()
                .orElseThrow();
    }
}
