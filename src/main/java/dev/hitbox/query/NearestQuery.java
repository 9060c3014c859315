package dev.hitbox.query;

import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.option.Option;
import dev.hitbox.option.Options;
import dev.hitbox.option.ValueType;
import dev.hitbox.query.RaycastQuery.Ray;
import dev.hitbox.scene.Scene;
import dev.hitbox.scene.SceneOptions;
import java.util.List;
import java.util.Set;

/** The shapes nearest to each of some others. */
public record NearestQuery(Scene shapes, List<Probe> queries, Tolerance tolerance) {
    public static final List<Option<?>> OPTIONS = List.of(SceneOptions.TOLERANCE);

    public static NearestQuery of(Scene shapes, List<Probe> queries, Options options) {
        return new NearestQuery(shapes, queries, SceneOptions.tolerance(options));
    }

    /**
     * Asks for the {@code k} shapes nearest to one.
     *
     * @param layers those that it sees; empty for all
     */
    public record Probe(TaggedShape shape, int k, double maxDistance, Set<String> layers) {
        public static final Option<Integer> K =
                new Option<>("k", new ValueType.Whole(1), 1, "How many shapes to give.");
        public static final Option<Double> MAX_DISTANCE = Ray.MAX_DISTANCE;

        public Probe {
            K.check(k);
            MAX_DISTANCE.check(Math.min(maxDistance, Double.MAX_VALUE));
        }

        /** For the one nearest shape of any layer. */
        public Probe(TaggedShape shape) {
            this(shape, K.defaultValue(), MAX_DISTANCE.defaultValue(), Set.of());
        }

        public Probe with(TaggedShape other) {
            return new Probe(other, k, maxDistance, layers);
        }
    }

    /** A shape of the scene; {@code pointA} is on the probe, and {@code pointB} on that shape. */
    public record Hit(int index, double distance, Vec pointA, Vec pointB) {}
}
