package dev.hitbox.query.paths;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.geodesic.LonLatShapes;
import dev.hitbox.option.Option;
import dev.hitbox.option.Options;
import dev.hitbox.option.ValueType.Choice;
import dev.hitbox.option.ValueType.Real;
import dev.hitbox.query.paths.Conflict.Kind;
import dev.hitbox.query.paths.Mover.Idle;
import dev.hitbox.scene.LayerPairs;
import dev.hitbox.scene.Scene;
import dev.hitbox.scene.SceneOptions;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * When movers on timed paths are nearer than a clearance to each other or to obstacles.
 *
 * @param obstacles their coordinates are those of the paths too, while a mover's shape is always in units of length
 * @param precision the depth of the deepest intrusion that may be missed; by default it goes by each mover's size
 * @param turns null if the caller has not said
 */
public record PathsQuery(
        List<Mover> movers,
        Scene obstacles,
        double clearance,
        OptionalDouble precision,
        LayerPairs layerPairs,
        @Nullable Turns turns) {
    private static final Option<Double> CLEARANCE = new Option<>(
            "clearance", Real.MAGNITUDE, 0.0, "Shapes nearer than this are in conflict. At 0, those that overlap are.");

    private static final Option<Double> PRECISION = new Option<>(
            "precision",
            Real.MAGNITUDE,
            "No intrusion deeper than this is missed while a mover rotates; 1e-4 of its size by default. Legs without"
                    + " rotation are exact.");

    public static final Option<Idle> IDLE = new Option<>(
            "idle",
            Choice.of(Idle.class),
            "Where a mover is outside the times of its path: `absent`, or `parked` at its first or last pose from the"
                    + " schedule's first time to its last. Required if two movers conflict only when parked.");

    private static final Option<Turns> TURNS = new Option<>(
            "turns",
            Choice.of(Turns.class),
            "Whether each leg turns the `shortest` way, or by the `literal` difference of its angles. Required if those"
                    + " are over 180 degrees apart, and both in [-180, 180] or both in [0, 360).");

    public static final List<Option<?>> OPTIONS = List.of(CLEARANCE, PRECISION, IDLE, TURNS, SceneOptions.LAYER_PAIRS);

    public PathsQuery {
        CLEARANCE.check(clearance);
        precision.ifPresent(PRECISION::check);
        for (int i = 0; obstacles.isLonLat() && i < movers.size(); i++) {
            checkRange(movers.get(i).path(), "/movers/" + i + "/path/");
        }
    }

    public static PathsQuery of(List<Mover> movers, Scene obstacles, Options options) {
        return new PathsQuery(
                movers.stream().map(mover -> mover.orIdle(options.find(IDLE))).toList(),
                obstacles,
                options.get(CLEARANCE),
                options.has(PRECISION) ? OptionalDouble.of(options.get(PRECISION)) : OptionalDouble.empty(),
                options.get(SceneOptions.LAYER_PAIRS),
                options.find(TURNS));
    }

    /**
     * The conflicts, and the plane in which they were found.
     *
     * @param movers on the paths that they really take, given {@code turns} and each one's {@code idle}
     * @param projection what took the query to that plane; null if it was there already
     */
    public record Answer(
            List<Conflict> conflicts,
            List<Mover> movers,
            @Nullable LocalProjection projection) {
        /** An upper estimate of its heap. */
        public long bytes() {
            long waypoints =
                    movers.stream().mapToLong(mover -> mover.path().size()).sum();
            return (long) Conflict.BYTES * conflicts.size() + TimedPath.BYTES_PER_WAYPOINT * waypoints;
        }

        /** A conflict's point in the query's coordinates. */
        public Vec pointOf(Conflict conflict) {
            return projection == null ? conflict.point() : projection.inverse(conflict.point());
        }
    }

    private static void checkRange(TimedPath path, String pointer) {
        for (int i = 0; i < path.size(); i++) {
            try {
                LonLatShapes.checkRange(Bounds.at(path.get(i).position()));
            } catch (InvalidInputException e) {
                throw e.under(pointer + i);
            }
        }
    }

    /** How a leg gets from one angle to the next. */
    public enum Turns {
        /** The angles are headings, and it turns by at most 180 degrees. */
        SHORTEST,
        /** It turns by their difference. */
        LITERAL
    }

    /** The layers that its movers and obstacles have. */
    public Set<String> layerNames() {
        var layers = new LinkedHashSet<>(obstacles.layerNames());
        movers.forEach(mover -> layers.add(mover.shape().tags().layerOrDefault()));
        return layers;
    }

    /** The id of a mover or an obstacle, if it has one. */
    public @Nullable String id(Kind kind, int index) {
        return kind == Kind.MOVER ? movers.get(index).shape().tags().id() : obstacles.id(index);
    }
}
