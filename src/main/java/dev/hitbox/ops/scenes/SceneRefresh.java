package dev.hitbox.ops.scenes;

import dev.hitbox.budget.MonotonicClock;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.LimitException;
import dev.hitbox.ops.HitboxProperties;
import dev.hitbox.ops.MemoryPool;
import dev.hitbox.service.SceneService;
import dev.hitbox.service.SceneService.Definition;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;

/** Loads the named scenes before the server takes requests, and then looks at their files, one scene at a time. */
@Component
final class SceneRefresh implements AutoCloseable {
    /** A table that may be cut short must stay unchanged for this many looks, and at least this long. */
    private static final int PATIENT_LOOKS = 3;

    private static final Duration MIN_PATIENCE = Duration.ofSeconds(5);

    private final ScheduledExecutorService executor =
            Executors.newSingleThreadScheduledExecutor(new CustomizableThreadFactory("hitbox-scenes-"));

    SceneRefresh(
            HitboxProperties properties,
            SceneService scenes,
            MemoryPool memory,
            MonotonicClock clock,
            MeterRegistry metrics) {
        var allowance = new SceneAllowance(memory, properties.limits());
        long period = properties.sceneRefresh().toNanos();
        Duration patience = Duration.ofNanos(Math.max(MIN_PATIENCE.toNanos(), PATIENT_LOOKS * period));
        var watchers = new ArrayList<SceneWatcher>();
        properties.scenes().forEach((name, scene) -> {
            try {
                var definition = new Definition(
                        name, scene.files().stream().map(Path::of).toList(), scene.options());
                watchers.add(new SceneWatcher(definition, scenes, allowance, patience, clock));
            } catch (InvalidInputException | LimitException | UncheckedIOException e) {
                throw new InvalidConfigurationPropertyValueException(
                        "hitbox.scenes." + name + ".files", scene.files(), SceneWatcher.describe(e));
            }
        });
        watchers.forEach(watcher -> watcher.bindTo(metrics));
        if (period > 0 && !watchers.isEmpty()) {
            var unused = executor.scheduleWithFixedDelay(
                    () -> watchers.forEach(SceneWatcher::look), period, period, TimeUnit.NANOSECONDS);
        }
    }

    @Override
    public void close() {
        executor.shutdownNow();
    }
}
