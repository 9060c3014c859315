package dev.hitbox.service;

import dev.hitbox.budget.Budget;
import dev.hitbox.budget.RequestContext;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.Warnings;
import dev.hitbox.io.NamedScene;
import dev.hitbox.io.NamedScene.Doubts;
import dev.hitbox.io.RequestInput;
import dev.hitbox.io.json.JsonRequest;
import dev.hitbox.io.registry.ShapeSources;
import dev.hitbox.io.shape.SceneSink;
import dev.hitbox.option.Option;
import dev.hitbox.option.Options;
import dev.hitbox.scene.Scene;
import dev.hitbox.scene.SceneBuilder.Keep;
import dev.hitbox.scene.SceneMemory;
import dev.hitbox.scene.SceneOptions;
import dev.hitbox.value.Names;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/**
 * Loads lists of shapes from files of any registered format, and lends the named scenes to requests. A scene that is
 * replaced lasts until the last request that uses it has ended.
 */
@Service
public final class SceneService {
    private static final Names<Option<?>> OPTIONS =
            Options.named(ShapeSources.REGISTRY.options(), JsonRequest.OPTIONS, List.of(SceneOptions.COORDINATES));

    private final Map<String, Version> current = new ConcurrentSkipListMap<>();

    /** A scene with the number of its users, of which being the current version is one. */
    private record Version(NamedScene scene, AtomicInteger users, Runnable whenUnused) {
        boolean acquire() {
            return users.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
        }

        void release() {
            if (users.decrementAndGet() == 0) {
                whenUnused.run();
            }
        }
    }

    /**
     * What the configuration says of a scene.
     *
     * @param options the file options and {@code coordinates}, as a query string
     */
    public record Definition(String name, List<Path> files, String options) {}

    /**
     * Reads, checks and prepares a scene, without yet putting it to use. Matching asks more of a file than other
     * questions do, so a file that it would refuse is read again without, and the refusal is kept for such requests.
     *
     * @throws UncheckedIOException if a file cannot be read
     */
    public NamedScene load(Definition definition, String version, SceneMemory memory) {
        try {
            return memory.keep(budget -> prepared(definition, version, Doubts.NONE, memory, budget));
        } catch (InvalidInputException asRanked) {
            var doubts = new Doubts(asRanked.getMessage(), doubtAsPartners(definition, memory));
            return memory.keep(budget -> prepared(definition, version, doubts, memory, budget));
        }
    }

    private static @Nullable String doubtAsPartners(Definition definition, SceneMemory memory) {
        try {
            memory.keep(budget -> budget.scoped(own -> {
                RequestInput input = inputOf(definition, own);
                input.setMatches();
                return read(definition, input, "against").size();
            }));
            return null;
        } catch (InvalidInputException e) {
            return e.getMessage();
        }
    }

    private static NamedScene prepared(
            Definition definition, String version, Doubts doubts, SceneMemory memory, Budget budget) {
        RequestInput input = inputOf(definition, budget);
        if (doubts.asRanked() == null) {
            input.setMatches();
        }
        // The files' georeference then holds for the requests that name the scene.
        Scene shapes =
                read(definition, input, RequestInput.RANKED, Keep.values()).with(input.georeference(), budget);
        shapes.share(memory, budget);
        List<String> warnings = input.context().warnings().list();
        return new NamedScene(
                definition.name, version, shapes, warnings, input.declarations(), input.marksItsEnd(), doubts);
    }

    private static RequestInput inputOf(Definition definition, Budget budget) {
        var options = new Options(OPTIONS);
        options.putQuery(definition.options);
        return new RequestInput(ShapeSources.REGISTRY, options, new RequestContext(budget, new Warnings()));
    }

    private static Scene read(Definition definition, RequestInput input, String field, Keep... kept) {
        var streams = new ArrayList<InputStream>();
        for (Path file : definition.files) {
            input.addFile(field, () -> {
                try {
                    InputStream stream = Files.newInputStream(file);
                    streams.add(stream);
                    return input.open(field, String.valueOf(file.getFileName()), stream, null);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
        }
        try {
            var sink = new SceneSink(input.context().budget(), input.options(), kept);
            return input.checked(() -> input.readFile(field, sink).build());
        } finally {
            streams.forEach(IOUtils::closeQuietly);
        }
    }

    /** Puts a scene in the place of any of its name. {@code whenUnused} runs once it is itself replaced and unused. */
    public void publish(NamedScene scene, Runnable whenUnused) {
        Version replaced = current.put(scene.name(), new Version(scene, new AtomicInteger(1), whenUnused));
        if (replaced != null) {
            replaced.release();
        }
    }

    /** The current versions, by name. */
    public List<NamedScene> all() {
        return current.values().stream().map(Version::scene).toList();
    }

    /** The caller closes it when its request has ended. */
    public Loan lend() {
        return new Loan();
    }

    /** The scenes that one request uses. For one thread. */
    public final class Loan implements AutoCloseable {
        private final Map<String, Version> taken = new TreeMap<>();

        private Loan() {}

        public Set<String> names() {
            return current.keySet();
        }

        /** The scene of one of the {@link #names}, in the same version however often it is asked for. */
        public NamedScene get(String name) {
            return taken.computeIfAbsent(name, this::acquire).scene;
        }

        /** A version that has just lost its last user has been replaced, so the next look finds its successor. */
        private Version acquire(String name) {
            Version version;
            do {
                version = Objects.requireNonNull(current.get(name));
            } while (!version.acquire());
            return version;
        }

        /** Those that it has used, as in "level=3f2a, zones=90c1". */
        public String versions() {
            var all = new StringJoiner(", ");
            taken.forEach((name, version) -> all.add(name + "=" + version.scene.version()));
            return all.toString();
        }

        @Override
        public void close() {
            taken.values().forEach(Version::release);
            taken.clear();
        }
    }
}
