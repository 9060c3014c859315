package dev.hitbox.query;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.geometry.CoordinateSystem;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.narrowphase.Touching;
import dev.hitbox.option.Option;
import dev.hitbox.option.Options;
import dev.hitbox.scene.SceneOptions;
import java.util.List;

/** The contacts of given pairs of shapes. Shapes of different groups are measured like any, but never collide. */
public record OverlapQuery(
        List<ShapePair> pairs, Tolerance tolerance, Touching touching, CoordinateSystem coordinates) {
    public static final List<Option<?>> OPTIONS = List.of(SceneOptions.TOUCHING, SceneOptions.TOLERANCE);

    public static OverlapQuery of(List<ShapePair> pairs, Options options) {
        return new OverlapQuery(
                pairs,
                SceneOptions.tolerance(options),
                options.get(SceneOptions.TOUCHING),
                options.get(SceneOptions.COORDINATES, CoordinateSystem.PLANAR));
    }

    /** Two shapes to compare, neither of them empty. */
    public record ShapePair(TaggedShape a, TaggedShape b) {
        public ShapePair {
            if (a.shape().isEmpty() || b.shape().isEmpty()) {
                throw InvalidInputException.at(
                        a.shape().isEmpty() ? "/a" : "/b",
                        "The shape is empty, so it has no distance or contact. Give it a part with points.");
            }
        }
    }
}
