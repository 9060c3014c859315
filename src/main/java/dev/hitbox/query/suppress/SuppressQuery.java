package dev.hitbox.query.suppress;

import dev.hitbox.geometry.Tolerance;
import dev.hitbox.option.Option;
import dev.hitbox.option.Options;
import dev.hitbox.option.ValueType.Real;
import dev.hitbox.scene.LayerPairs;
import dev.hitbox.scene.Scene;
import dev.hitbox.scene.SceneOptions;
import java.util.List;

/** Asks which shapes to keep so that no two have an IoU of {@code minIou} or more. */
public record SuppressQuery(Scene shapes, double minIou, LayerPairs layerPairs, Tolerance tolerance) {
    private static final Option<Double> MIN_IOU = new Option<>(
            "minIou",
            new Real(0, 1),
            "The `iou` from which two shapes are duplicates, as in `?minIou=0.5`; at 0, any shared area. It has no default.");

    public static final List<Option<?>> OPTIONS = List.of(MIN_IOU, SceneOptions.LAYER_PAIRS, SceneOptions.TOLERANCE);

    public SuppressQuery {
        MIN_IOU.check(minIou);
    }

    public static SuppressQuery of(Scene shapes, Options options) {
        return new SuppressQuery(
                shapes, options.get(MIN_IOU), options.get(SceneOptions.LAYER_PAIRS), SceneOptions.tolerance(options));
    }
}
