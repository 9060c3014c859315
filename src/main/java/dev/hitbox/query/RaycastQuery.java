package dev.hitbox.query;

import dev.hitbox.error.InvalidInputException;
import dev.hitbox.geometry.Tolerance;
import dev.hitbox.geometry.Vec;
import dev.hitbox.narrowphase.PreparedShape;
import dev.hitbox.narrowphase.cast.RayHit;
import dev.hitbox.option.Option;
import dev.hitbox.option.Options;
import dev.hitbox.option.ValueType;
import dev.hitbox.option.ValueType.Flag;
import dev.hitbox.scene.Scene;
import dev.hitbox.scene.SceneOptions;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What each ray hits: the first shape or, with {@code all}, every shape. */
public record RaycastQuery(Scene shapes, List<Ray> rays, boolean all, Tolerance tolerance) {
    private static final Option<Boolean> ALL =
            new Option<>("all", new Flag(), false, "Give the first hit on every shape, not only the first of all.");

    public static final List<Option<?>> OPTIONS = List.of(ALL, SceneOptions.TOLERANCE);

    public static RaycastQuery of(Scene shapes, List<Ray> rays, Options options) {
        return new RaycastQuery(shapes, rays, options.get(ALL), SceneOptions.tolerance(options));
    }

    /**
     * A ray.
     *
     * @param direction of any length but 0
     * @param layers those that it sees; empty for all
     * @param group see {@link dev.hitbox.scene.Groups#meet}
     */
    public record Ray(
            Vec origin,
            Vec direction,
            double maxDistance,
            Set<String> layers,
            @Nullable String group) {
        /** Any finite size is taken, since callers write "no limit" as their language's largest number. */
        public static final Option<Double> MAX_DISTANCE = new Option<>(
                "maxDistance", new ValueType.Real(0, Double.MAX_VALUE), Double.POSITIVE_INFINITY, "How far to look.");

        public Ray {
            if (direction.isZero()) {
                throw InvalidInputException.at(
                        "/direction",
                        "The direction is (0, 0). Give one that points somewhere; it need not be of length 1.");
            }
            MAX_DISTANCE.check(Math.min(maxDistance, Double.MAX_VALUE));
        }
    }

    /**
     * A hit on the shape at this position in the scene.
     *
     * @param part of a compound, or {@link PreparedShape#NO_PART}
     */
    public record Hit(int index, int part, RayHit where) {}
}
