package dev.hitbox.query.separate;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.option.Option;
import dev.hitbox.option.Options;
import dev.hitbox.option.ValueType.Real;
import dev.hitbox.scene.LayerPairs;
import dev.hitbox.scene.Scene;
import dev.hitbox.scene.SceneOptions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Moves shapes, without turning them, until none overlaps another or an obstacle or is nearer than {@code clearance},
 * and all lie within {@code bounds}. Each stays in the free region in which most of it starts.
 */
public record SeparateQuery(
        Scene shapes,
        Scene obstacles,
        @Nullable Bounds bounds,
        double clearance,
        LayerPairs layerPairs,
        Tolerance tolerance) {
    private static final Option<Double> CLEARANCE = new Option<>(
            "clearance", Real.MAGNITUDE, 0.0, "The least gap between two shapes, or a shape and an obstacle.");

    public static final List<Option<?>> OPTIONS = List.of(CLEARANCE, SceneOptions.LAYER_PAIRS, SceneOptions.TOLERANCE);

    public SeparateQuery {
        CLEARANCE.check(clearance);
    }

    public static SeparateQuery of(Scene shapes, Scene obstacles, @Nullable Bounds bounds, Options options) {
        return new SeparateQuery(
                shapes,
                obstacles,
                bounds,
                options.get(CLEARANCE),
                options.get(SceneOptions.LAYER_PAIRS),
                SceneOptions.tolerance(options));
    }

    /**
     * The shapes after their moves.
     *
     * @param remaining the pairs still in conflict, where a shape outside the bounds or its region counts as one
     */
    public record Answer(List<TaggedShape> shapes, List<Vec> deltas, long remaining) {
        /** An upper estimate of its heap. */
        public long bytes() {
            return shapes.stream().mapToLong(shape -> 48 + shape.bytes()).sum();
        }

        public boolean separated() {
            return remaining == 0;
        }
    }
}
