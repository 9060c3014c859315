package dev.hitbox.scene;

import dev.hitbox.budget.Budget;
import dev.hitbox.error.LimitException;
import dev.hitbox.geometry.Bounds;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a scene that outlives its requests has prepared for them all. */
final class SharedScene {
    private final SceneMemory memory;
    private final @Nullable Bounds extent;

    private final RasterApproximations rasters;
    /** Empty for what did not fit. */
    private final Map<Class<?>, Optional<Object>> derived = new ConcurrentHashMap<>();

    /** Builds every BVH, outline and raster now, so that no query has to. */
    SharedScene(Scene scene, SceneMemory memory, Budget budget) {
        this.memory = memory;
        scene.trees().whole(budget);
        scene.layerNames().forEach(layer -> scene.trees().layer(layer, budget));
        int[] rows = IntStream.range(0, scene.size())
                .filter(row -> !scene.isEmpty(row))
                .toArray();
        extent = Arrays.stream(rows)
                .mapToObj(scene::bounds)
                .reduce(Bounds::union)
                .orElse(null);
        Arrays.stream(rows)
                .filter(scene::keepsPrepared)
                .forEach(row -> scene.prepared(row).buildAll(budget));
        rasters = new RasterApproximations(scene, budget);
    }

    @Nullable
    Bounds extent() {
        return extent;
    }

    RasterApproximations rasters() {
        return rasters;
    }

    /** Null if there is no memory to keep it in. Other threads wait while it is built. */
    <T> @Nullable T derived(Class<T> type, Function<Budget, T> build) {
        Optional<Object> kept = derived.computeIfAbsent(type, unused -> {
            try {
                return Optional.of(memory.keep(build));
            } catch (LimitException e) {
                // Memory that requests hold may be free the next time.
                return e.kind() == LimitException.Kind.BUSY ? null : Optional.empty();
            }
        });
        return kept == null ? null : type.cast(kept.orElse(null));
    }
}
