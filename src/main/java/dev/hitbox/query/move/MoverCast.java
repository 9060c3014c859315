package dev.hitbox.query.move;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Effort;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.Segment;
import dev.hitbox.narrowphase.NarrowPhase;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.Relation;
import dev.hitbox.narrowphase.cast.ShapeCast;
import dev.hitbox.narrowphase.cast.ShapeCastHit;
import dev.hitbox.narrowphase.compound.Components;
import dev.hitbox.narrowphase.convex.Convex;
import dev.hitbox.narrowphase.outline.Outline;
import dev.hitbox.query.move.MoveQuery.Hit;
import dev.hitbox.scene.Scene;
import dev.hitbox.scene.SceneIndex;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * One mover among the shapes that it sees: casts, overlap tests and depenetration that honour triggers and one-way
 * platforms. Places are offsets from where the mover was at the start of its move.
 */
final class MoverCast {
    /** A slide is cut short after this many casts along its way. */
    static final int MAX_PER_MOVE = 1024;

    /** The heap that an obstacle takes during depenetration. */
    private static final int BYTES_PER_OBSTACLE = 2048;

    private static final int BYTES_PER_HIT = 160;

    private final MoveQuery query;
    private final Scene scene;
    private final SceneIndex.View view;
    private final Set<String> triggerLayers;
    private final @Nullable OneWayPlatforms oneWay;
    private final Budget budget;
    private final PreparedShape mover;

    /** The size of the coordinates that the move's rounding errors go by. */
    private final double magnitude;

    MoverCast(
            MoveQuery query,
            PreparedShape mover,
            Vec delta,
            SceneIndex.View view,
            Set<String> triggerLayers,
            Budget budget) {
        this.query = query;
        this.scene = query.shapes();
        this.mover = mover;
        this.view = view;
        this.triggerLayers = triggerLayers;
        this.budget = budget;
        magnitude = ShapeCast.magnitude(mover.bounds(), delta);
        CharacterSettings character = query.character();
        oneWay = character == null ? null : new OneWayPlatforms(character);
    }

    PreparedShape mover() {
        return mover;
    }

    Tolerance tolerance() {
        return query.tolerance();
    }

    double magnitude() {
        return magnitude;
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
        view.along(cast.start(), cast.direction(), cast::limit, i -> {
            if (isSolid(i)) {
                cast.add(i, scene.prepared(i));
            } else if (oneWay != null && isOneWay(i)) {
                Bounds swept = cast.start().union(cast.start().translated(delta));
                for (PreparedShape platform : oneWay.platformsOf(scene.prepared(i), swept)) {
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
                    ? castAt(i, scene.prepared(i), new ShapeCast(mover, offset, delta, tolerance(), budget))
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

    private boolean isOneWay(int i) {
        return !isIn(triggerLayers, i) && isIn(query.oneWayLayers(), i);
    }

    private boolean isIn(Set<String> layers, int i) {
        return !layers.isEmpty() && layers.contains(scene.layer(i));
    }

    /** The wanted shapes that overlap this one, in order. The tolerance is taken at a magnitude of {@code atLeast} or more. */
    List<Integer> overlapping(PreparedShape shape, Tolerance tolerance, double atLeast, IntPredicate wanted) {
        var found = new ArrayList<Integer>();
        view.overlapping(shape.bounds(), i -> {
            if (wanted.test(i) && overlaps(scene.prepared(i), shape, tolerance, atLeast)) {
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
                    near.stream().sorted().map(scene::prepared).toList();
            return new NarrowPhase(tolerance, budget).depenetrate(shape, obstacles, maxLength);
        }
    }

    Hit describe(ShapeCastHit hit, double fraction) {
        int part = scene.prepared(hit.obstacle()).partAt(hit.point(), budget);
        return new Hit(hit.obstacle(), part, fraction, hit.point(), hit.normal(), hit.offset());
    }

    /** How far the mover reaches from the origin along a unit direction. */
    double support(Vec direction) {
        return support(mover, direction);
    }

    /** A compound's hull would reach farther than its parts. */
    private static double support(PreparedShape shape, Vec direction) {
        if (!shape.isCompound()) {
            return shape.hull().support(direction);
        }
        return shape.shape().placedParts().stream()
                .mapToDouble(part -> Convex.of(part).support(direction))
                .max()
                .orElseThrow();
    }

    /** The rule for one-way platforms: one blocks a mover that meets its top from outside. */
    private final class OneWayPlatforms {
        private final CharacterSettings character;

        OneWayPlatforms(CharacterSettings character) {
            this.character = character;
        }

        /**
         * The convex platforms that a one-way shape has near a region. A concave shape has one for each edge of its top, so
         * that a mover which passes through it in one place still lands on it in another.
         */
        List<PreparedShape> platformsOf(PreparedShape shape, Bounds region) {
            var platforms = new ArrayList<PreparedShape>();
            addPlatforms(shape, region.grown(generous().between(region, shape.bounds())), platforms);
            return platforms;
        }

        private void addPlatforms(PreparedShape shape, Bounds region, List<PreparedShape> platforms) {
            if (shape.isCompound()) {
                Components components = shape.components(budget);
                components.forEachNear(
                        region, new Effort(budget), i -> addPlatforms(components.get(i), region, platforms));
            } else if (shape.isNearlyConvex()) {
                platforms.add(shape);
            } else {
                Outline outline = shape.outline();
                outline.forEachNear(region, new Effort(budget), edge -> {
                    if (!edge.isPoint() && (!outline.isFilled() || character.facesUp(edge.outward()))) {
                        platforms.add(PreparedShape.of(new Segment(edge.x1(), edge.y1(), edge.x2(), edge.y2())));
                    }
                });
            }
        }

        /** Whether a hit on a platform stands. Ground also bears a mover that is not coming down, but walking uphill. */
        boolean blocks(PreparedShape platform, PreparedShape moving, Vec delta, ShapeCastHit hit) {
            Vec normal = hit.normal();
            if (!character.isGround(normal) && !(character.facesUp(normal) && delta.dot(character.up()) < 0)) {
                return false;
            }
            PreparedShape placed = moving.translated(hit.offset());
            return relation(platform, placed) != Relation.OVERLAPPING && !isCaughtOnSeam(placed, hit.point());
        }

        /** A round mover that is part of the way through one tile would otherwise hang on the corner of the next. */
        private boolean isCaughtOnSeam(PreparedShape moving, Vec point) {
            double heightOnMover =
                    point.dot(character.up()) + support(moving, character.up().negated());
            if (heightOnMover <= generous().at(moving.bounds().magnitude())) {
                return false;
            }
            PreparedShape contact = PreparedShape.of(new Point(point.x(), point.y()));
            var near = new ArrayList<PreparedShape>();
            view.overlapping(Bounds.at(point), i -> {
                if (isOneWay(i)) {
                    near.addAll(platformsOf(scene.prepared(i), Bounds.at(point)));
                }
            });
            return near.stream()
                    .anyMatch(tile -> relation(tile, contact) != Relation.SEPARATE
                            && relation(tile, moving) == Relation.OVERLAPPING);
        }

        private Relation relation(PreparedShape a, PreparedShape b) {
            return new NarrowPhase(generous(), budget).relation(a, b);
        }

        /** Nothing pushes a mover out of a platform, so rounding must never count as being inside. */
        private Tolerance generous() {
            return new Tolerance(2 * tolerance().absolute(), 16 * Tolerance.ROUNDING.relative());
        }
    }
}
