package dev.hitbox.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hitbox.ops.warmup.WarmUpRequest;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LifecycleTest {
    @Test
    void everyRequestOfTheWarmUpIsValid() {
        for (WarmUpRequest request : WarmUpRequest.round()) {
            Service.shared()
                    .given()
                    .body(request.body())
                    .contentType("application/octet-stream")
                    .post(request.route())
                    .then()
                    .statusCode(200);
        }
    }

    /** The last two scenes are refused to a request that does not say what its coordinates are. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "coordinates=lonlat | lon,lat,radius;10,50,200",
                "idColumn=name      | name,lon,lat;depot,10,50",
                "idColumn=name      | name,lon,lat,radius;depot,10,50,2",
                "idColumn=name      | name,lon,lat,wkt;ferry,0,0,\"LINESTRING (-170 5, 170 5)\""
            })
    void theWarmUpAsksANamedSceneToo(String options, String lines, @TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("zones.csv"), lines.replace(';', '\n') + "\n");
        try (var log = new CapturedLog();
                Service service = Service.with(
                        "hitbox.warm-up=1ms",
                        "hitbox.scene-warm-up=200ms",
                        "logging.level.dev.hitbox=info",
                        "hitbox.scenes.zones.files=" + file,
                        "hitbox.scenes.zones.options=" + options)) {
            assertThat(log.text()).contains("Warmed up with").doesNotContain("ended early");
            assertThat(service.metrics()).doesNotContain("hitbox_shapes_total");
        }
    }

    @Test
    void theWarmUpGoesOnPastRequestsThatAreOverALimit() {
        var log = new ByteArrayOutputStream();
        PrintStream console = System.out;
        System.setOut(new PrintStream(log, true, UTF_8));
        try {
            Service.with(
                            "hitbox.warm-up=2s",
                            "hitbox.limits.shapes=1",
                            "hitbox.limits.body-size=1KB",
                            "logging.level.dev.hitbox.ops=info")
                    .close();
        } finally {
            System.setOut(console);
        }
        assertThat(log.toString(UTF_8)).contains("Warmed up with").doesNotContain("ended early");
    }

    @Test
    void startsWithCleanMetricsAndStopsWithoutLosingARequest() throws Exception {
        Service service = Service.with(
                "hitbox.warm-up=300ms", "hitbox.shutdown-delay=1m", "hitbox.limits.work=1h", "hitbox.limits.upload=1h");
        assertThat(service.metrics()).contains("hitbox_pairs_total 0.0").doesNotContain("/v1/");

        try (var uploading = new RawCaller(service).announce("/v1/overlap", Loads.SMALL.length());
                var endless = new RawCaller(service).post("/v1/simulation/step", Loads.longRun())) {
            CompletableFuture<Void> stopped = CompletableFuture.runAsync(service::close);
            Loads.await(() -> RawCaller.exchange(service, "GET /actuator/health/readiness HTTP/1.1")
                    .startsWith("HTTP/1.1 503"));
            service.post("/v1/overlap", Loads.SMALL).then().statusCode(200);
            service.skip(Duration.ofMinutes(1));
            Loads.await(() -> !RawCaller.canConnect(service));

            assertThat(uploading.send(Loads.SMALL).rest()).startsWith("HTTP/1.1 200");
            service.skip(Duration.ofSeconds(40));
            assertThat(endless.rest()).startsWith("HTTP/1.1 503").contains("shutting down");
            stopped.get();
        }
    }
}
