package dev.hitbox.ops.scenes;

import dev.hitbox.budget.MonotonicClock;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.LimitException;
import dev.hitbox.io.NamedScene;
import dev.hitbox.scene.Scene;
import dev.hitbox.service.SceneService;
import dev.hitbox.service.SceneService.Definition;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps one scene in step with its files. It polls their attributes, which works on every file system and through the
 * symbolic links that Kubernetes swaps. Files are read only once two looks in a row have found them the same, and the
 * result is dropped if they changed meanwhile. One thread looks; any may read the metrics.
 */
final class SceneWatcher {
    private static final Logger LOG = LoggerFactory.getLogger(SceneWatcher.class);

    /** The time of a file's last change of status also shows a copy that kept the modification time. */
    private static final String ATTRIBUTES =
            FileSystems.getDefault().supportedFileAttributeViews().contains("unix")
                    ? "unix:fileKey,size,lastModifiedTime,ctime"
                    : "fileKey,size,lastModifiedTime";

    private static final int VERSION_BYTES = 8;

    private final Definition definition;
    private final SceneService scenes;
    private final SceneAllowance allowance;
    private final MonotonicClock clock;
    private final Duration patience;
    private final AtomicLong failures = new AtomicLong();

    private volatile InUse inUse;
    private volatile boolean stale;

    // The files at the last look, since when they have been so, and whether they have been taken or refused.
    private Stamp seen;
    private long seenSince;
    private boolean decided = true;
    private boolean awaitsPatience;

    /** What scenes held when these files did not fit beside them; 0 if that was not the fault. */
    private long heldAtRefusal;

    /** The attributes of each file; none for one that is missing. */
    private record Stamp(List<Map<String, Object>> files) {
        /** The positions of the files that have changed where they lie, and not by a rename. */
        IntStream overwrittenSince(Stamp earlier) {
            return IntStream.range(0, files.size())
                    .filter(i -> !files.get(i).equals(earlier.files.get(i))
                            && Objects.equals(
                                    files.get(i).get("fileKey"),
                                    earlier.files.get(i).get("fileKey")));
        }
    }

    /** A hash of a scene's options and files, and which of the files end with a line break. */
    private record Content(String version, BitSet endsLine) {}

    private record InUse(NamedScene scene, Content content, SceneAllowance.Account memory, Stamp stamp, long since) {}

    /**
     * Loads the scene and puts it to use, or throws why it cannot.
     *
     * @param patience how long a table that was overwritten, and may be cut short, must stay unchanged
     */
    SceneWatcher(
            Definition definition,
            SceneService scenes,
            SceneAllowance allowance,
            Duration patience,
            MonotonicClock clock) {
        this.definition = definition;
        this.scenes = scenes;
        this.allowance = allowance;
        this.patience = patience;
        this.clock = clock;
        seen = stamp(definition);
        SceneAllowance.Account memory = allowance.new Account();
        Content content = content(definition);
        NamedScene scene = scenes.load(definition, content.version, memory);
        if (!seen.equals(stamp(definition))) {
            throw InvalidInputException.of("Its files changed while they were read. Start again once they are whole.");
        }
        inUse = publish(scenes, new InUse(scene, content, memory, seen, clock.nanoTime()));
    }

    /** Never throws: a failure is logged and counted, once for each state of the files. */
    void look() {
        Stamp now = stamp(definition);
        if (!now.equals(seen)) {
            seen = now;
            seenSince = clock.nanoTime();
            decided = false;
            awaitsPatience = false;
        } else if ((!decided || allowance.held() < heldAtRefusal) && (!awaitsPatience || hasBeenPatient())) {
            try {
                heldAtRefusal = 0;
                decided = reload();
                stale &= !decided;
            } catch (RuntimeException e) {
                fail(e);
            }
        }
    }

    /** Returns whether the version in use is now that of the files. */
    private boolean reload() {
        InUse old = inUse;
        Content content = content(definition);
        if (content.equals(old.content)) {
            inUse = new InUse(old.scene, content, old.memory, seen, old.since);
            return true;
        }
        SceneAllowance.Account memory = allowance.new Account();
        try {
            NamedScene scene = scenes.load(definition, content.version, memory);
            if (seen.equals(stamp(definition)) && isWhole(scene, content, old)) {
                inUse = publish(scenes, new InUse(scene, content, memory, seen, clock.nanoTime()));
                return true;
            }
            return false;
        } finally {
            if (!inUse.memory.equals(memory)) {
                memory.close();
            }
        }
    }

    /**
     * Whether a scene can be taken for all that its writer meant to write. A table that is cut short is still a table,
     * so one that was overwritten has to wait if it has shrunk or has lost its last line break. It is then refused if
     * it ends in mid-line, or is only the start of the one in use.
     */
    private boolean isWhole(NamedScene scene, Content content, InUse old) {
        int[] overwritten = seen.overwrittenSince(old.stamp).toArray();
        boolean midLine =
                IntStream.of(overwritten).anyMatch(i -> old.content.endsLine.get(i) && !content.endsLine.get(i));
        Scene shapes = scene.shapes();
        Scene before = old.scene.shapes();
        if (scene.marksItsEnd() || overwritten.length == 0 || (!midLine && shapes.size() >= before.size())) {
            return true;
        }
        awaitsPatience = true;
        int uncut = shapes.size() > 1 ? shapes.size() - 1 : shapes.size();
        if (hasBeenPatient() && (midLine || shapes.subList(0, uncut).equals(before.subList(0, uncut)))) {
            throw InvalidInputException.of("It was overwritten with "
                    + (midLine ? "a table whose last line has no end" : "only the start of the table in use")
                    + ", so it may be half written. If it is whole, write it under another name and rename it.");
        }
        return hasBeenPatient();
    }

    private boolean hasBeenPatient() {
        return clock.nanoTime() - seenSince >= patience.toNanos();
    }

    private void fail(RuntimeException cause) {
        if (!seen.equals(stamp(definition))) {
            return;
        }
        // Memory that requests or other versions hold may come free.
        LimitException.Kind kind = cause instanceof LimitException limit ? limit.kind() : null;
        decided = kind != LimitException.Kind.BUSY;
        heldAtRefusal = kind == LimitException.Kind.MEMORY ? allowance.held() : 0;
        stale = true;
        failures.incrementAndGet();
        LOG.warn("The scene {} stays at version {}. {}", definition.name(), inUse.scene.version(), describe(cause));
    }

    static String describe(RuntimeException cause) {
        if (cause instanceof UncheckedIOException io) {
            return "A file cannot be read: " + io.getCause();
        }
        return cause instanceof InvalidInputException || cause instanceof LimitException
                ? String.valueOf(cause.getMessage())
                : cause.toString();
    }

    private static InUse publish(SceneService scenes, InUse next) {
        NamedScene scene = next.scene;
        scenes.publish(scene, next.memory::close);
        LOG.info(
                "The scene {} is at version {}: {} shapes in {} KB.",
                scene.name(),
                scene.version(),
                scene.shapes().size(),
                next.memory.bytes() >> 10);
        scene.warnings().forEach(warning -> LOG.warn("The scene {}: {}", scene.name(), warning));
        return next;
    }

    private static Stamp stamp(Definition definition) {
        return new Stamp(
                definition.files().stream().map(SceneWatcher::attributes).toList());
    }

    private static Map<String, Object> attributes(Path file) {
        try {
            return Files.readAttributes(file, ATTRIBUTES);
        } catch (IOException missing) {
            return Map.of();
        }
    }

    /** Reads every file. The names of several files count in the hash too, since they can become groups. */
    private static Content content(Definition definition) {
        try {
            MessageDigest hash = MessageDigest.getInstance("SHA-256");
            hash.update(definition.options().getBytes(StandardCharsets.UTF_8));
            var endsLine = new BitSet();
            var block = new byte[1 << 16];
            for (int i = 0; i < definition.files().size(); i++) {
                Path file = definition.files().get(i);
                Object name = definition.files().size() > 1 ? file.getFileName() : "";
                hash.update(("\0" + name + "\0" + Files.size(file) + "\0").getBytes(StandardCharsets.UTF_8));
                try (InputStream bytes = Files.newInputStream(file)) {
                    for (int count = bytes.read(block); count > 0; count = bytes.read(block)) {
                        hash.update(block, 0, count);
                        endsLine.set(i, block[count - 1] == '\n');
                    }
                }
            }
            return new Content(HexFormat.of().formatHex(hash.digest(), 0, VERSION_BYTES), endsLine);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JVM has SHA-256", e);
        }
    }

    void bindTo(MeterRegistry registry) {
        gauge(
                "shapes",
                "Shapes in the version in use",
                () -> inUse.scene.shapes().size(),
                registry);
        gauge("bytes", "Heap that it holds", () -> inUse.memory.bytes(), registry);
        gauge("age.seconds", "Time since it was loaded", () -> (clock.nanoTime() - inUse.since) / 1e9, registry);
        gauge("stale", "1 while its files have a change that could not be taken", () -> stale ? 1 : 0, registry);
        FunctionCounter.builder("hitbox.scene.reload.failures", failures, AtomicLong::get)
                .description("Changes of a scene's files that could not be taken")
                .tag("scene", definition.name())
                .register(registry);
    }

    private void gauge(String name, String description, Supplier<Number> value, MeterRegistry registry) {
        Gauge.builder("hitbox.scene." + name, value)
                .description(description)
                .tag("scene", definition.name())
                .register(registry);
    }
}
