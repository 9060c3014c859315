package dev.hitbox.web;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.restassured.response.Response;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Named scenes while their files change. Every box of a table holds the origin, and has the table's tag as its id. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "Symbolic links need a privilege there.")
class SceneReloadTest {
    @TempDir
    static Path folder;

    private static Service service;

    @BeforeAll
    static void start() throws IOException {
        List<String> names = List.of("overwritten", "renamed", "broken", "cut", "torn", "shrunk", "grown");
        for (String name : names) {
            Files.writeString(folder.resolve(name), table("v0", 50));
        }
        replace("linked", table("v0", 50));
        Files.createSymbolicLink(folder.resolve("linked"), Path.of("data/table"));
        service = Service.with(Stream.concat(
                        Stream.of("hitbox.scene-refresh=10ms", "hitbox.admission.memory=8MB"),
                        Stream.concat(names.stream(), Stream.of("linked")).map(SceneReloadTest::setting))
                .toArray(String[]::new));
    }

    @AfterAll
    static void stop() {
        service.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"overwritten", "renamed", "linked"})
    void everyRequestSeesOneWholeVersionAndTheMemoryComesBack(String name) throws Exception {
        double limit = metric("hitbox_memory_limit_bytes");
        var done = new AtomicBoolean();
        Set<String> seen = ConcurrentHashMap.newKeySet();
        Runnable caller = () -> {
            while (!done.get()) {
                Response answer = ask(name);
                List<String> ids = answer.then().statusCode(200).extract().path("pairs.idB");
                assertThat(ids).hasSize(50).containsOnly(ids.get(0));
                seen.add(ids.get(0) + " " + answer.header("Hitbox-Scene"));
            }
        };
        var callers = Stream.generate(() -> CompletableFuture.runAsync(caller, task -> new Thread(task).start()))
                .limit(2)
                .toList();
        try {
            for (String tag : List.of("v1", "v2", "v3", "v1", "v2", "v0")) {
                replace(name, table(tag, 50));
                Loads.await(() -> tagOf(name).equals(tag));
            }
        } finally {
            done.set(true);
        }
        callers.forEach(CompletableFuture::join);
        assertThat(seen.stream().map(both -> both.split(" ", -1)[0]))
                .isNotEmpty()
                .doesNotHaveDuplicates();
        assertThat(seen.stream().map(both -> both.split(" ", -1)[1])).doesNotHaveDuplicates();
        Loads.await(() -> metric("hitbox_memory_limit_bytes") == limit && metric("hitbox_memory_claimed_bytes") == 0);
    }

    @Test
    void aFaultyOrMissingFileLeavesTheOldSceneInUse() throws Exception {
        try (var log = new CapturedLog()) {
            replace("broken", table("v1", 60) + "0,0,wide,1,v1\n");
            Loads.await(() -> metric("stale", "broken") == 1 && log.text().contains("line 62"));
        }
        double failures = metric("reload_failures_total", "broken");
        Files.delete(folder.resolve("broken"));
        Loads.await(() -> metric("reload_failures_total", "broken") == failures + 1);
        assertThat(tagOf("broken")).isEqualTo("v0");
        replace("broken", table("v2", 7));
        Loads.await(() -> metric("stale", "broken") == 0);
        assertThat(metric("shapes", "broken")).isEqualTo(7);
    }

    @Test
    void aTableThatIsCutShortWhereItLiesIsNeverTaken() throws Exception {
        Files.writeString(folder.resolve("cut"), table("v0", 20));
        Loads.await(() -> {
            service.skip(Duration.ofSeconds(1));
            return metric("stale", "cut") == 1;
        });
        assertThat(metric("shapes", "cut")).isEqualTo(50);
        replace("cut", table("v0", 20));
        Loads.await(() -> metric("shapes", "cut") == 20);
    }

    @Test
    void anotherTableThatEndsInMidLineIsNeverTaken() throws Exception {
        String whole = table("v12", 80);
        Files.writeString(folder.resolve("torn"), whole.substring(0, whole.length() - 2));
        Loads.await(() -> {
            service.skip(Duration.ofSeconds(1));
            return metric("stale", "torn") == 1;
        });
        assertThat(tagOf("torn")).isEqualTo("v0");
        Files.writeString(folder.resolve("torn"), whole);
        Loads.await(() -> metric("shapes", "torn") == 80);
    }

    @Test
    void anotherSmallerTableInItsPlaceIsTakenOnlyOnceItHasStood() throws Exception {
        Files.writeString(folder.resolve("shrunk"), table("v1", 20));
        // Two changes of another scene show that the watcher has had its two looks at this one.
        for (String tag : List.of("v4", "v0")) {
            replace("renamed", table(tag, 50));
            Loads.await(() -> tagOf("renamed").equals(tag));
        }
        assertThat(tagOf("shrunk")).isEqualTo("v0");
        service.skip(Duration.ofSeconds(5));
        Loads.await(() -> tagOf("shrunk").equals("v1"));
    }

    @Test
    void aSceneThatOutgrowsTheMemoryIsNotTaken() throws Exception {
        double limit = metric("hitbox_memory_limit_bytes");
        try (var log = new CapturedLog()) {
            replace("grown", table("v1", 100_000));
            Loads.await(() -> log.text().contains("Scenes may take 6.0 MB"));
        }
        assertThat(tagOf("grown")).isEqualTo("v0");
        assertThat(metric("hitbox_memory_limit_bytes"))
                .isEqualTo(limit)
                .isLessThanOrEqualTo((8 << 20) - metric("bytes", "grown"));
        Loads.await(() -> metric("hitbox_memory_claimed_bytes") == 0);
    }

    @Test
    void aFaultStopsTheStartAndNamesItsPlace() throws Exception {
        Files.writeString(folder.resolve("faulty"), table("v0", 3) + "0,0,wide,1,v0\n");
        assertThatThrownBy(() -> Service.with(setting("faulty"), "logging.level.org.springframework=off"))
                .rootCause()
                .hasMessageContainingAll("hitbox.scenes.faulty", "line 5");
    }

    private static String setting(String name) {
        return "hitbox.scenes." + name + ".files=" + folder.resolve(name);
    }

    private static String table(String tag, int rows) {
        return IntStream.rangeClosed(1, rows)
                .mapToObj(size -> "-1,-1," + (size + 1) + ",2," + tag + "\n")
                .collect(Collectors.joining("", "x,y,width,height,id\n", ""));
    }

    private static void replace(String name, String text) throws IOException {
        switch (name) {
            case "overwritten" -> Files.writeString(folder.resolve(name), text);
            case "linked" -> {
                Path version = Files.createTempDirectory(folder, "version");
                Files.writeString(version.resolve("table"), text);
                Files.move(
                        Files.createSymbolicLink(folder.resolve("next"), version), folder.resolve("data"), ATOMIC_MOVE);
            }
            default -> Files.move(Files.writeString(folder.resolve("next"), text), folder.resolve(name), ATOMIC_MOVE);
        }
    }

    private static Response ask(String name) {
        return service.post("/v1/pairs?against=" + name, "x,y\n0,0\n");
    }

    private static String tagOf(String name) {
        return ask(name).path("pairs[0].idB");
    }

    private static double metric(String name, String scene) {
        return metric("hitbox_scene_" + name + "{scene=\"" + scene + "\"}");
    }

    private static double metric(String series) {
        return Pattern.compile("(?m)^" + Pattern.quote(series) + " (.*)")
                .matcher(service.metrics())
                .results()
                .mapToDouble(found -> Double.parseDouble(found.group(1)))
                .findFirst()
                .orElseThrow();
    }
}
