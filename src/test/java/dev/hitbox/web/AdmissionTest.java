package dev.hitbox.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AdmissionTest {
    private static final int SLOTS = 8;
    private static final Duration DOWNLOAD = Duration.ofSeconds(20);
    private static final Service SERVICE = Service.with(
            "hitbox.admission.large-requests=1",
            "hitbox.admission.requests=" + SLOTS,
            "hitbox.admission.memory=32MB",
            "hitbox.admission.queue-time=20ms",
            "hitbox.admission.upload-pause=1m",
            "hitbox.limits.download=" + DOWNLOAD);

    private static final String LARGE = Loads.apart(10_000);

    /** More than the sockets' buffers hold, so that the caller is still sending when it is refused. */
    private static final String HUGE = " ".repeat(30 << 20) + LARGE;

    @AfterEach
    void everythingIsGivenBack() throws Exception {
        Loads.await(() -> SERVICE.metrics().contains("hitbox_large_running 0.0\n")
                && SERVICE.metrics().contains("hitbox_memory_claimed_bytes 0.0\n"));
    }

    @AfterAll
    static void stop() {
        SERVICE.close();
    }

    @Test
    void onlyLargeRequestsWaitBehindALargeOne() throws Exception {
        try (RawCaller holder = holdTheTurn()) {
            SERVICE.post("/v1/overlap", Loads.SMALL).then().statusCode(200);
            SERVICE.given().get("/actuator/health/readiness").then().statusCode(200);
            SERVICE.given()
                    .body(Loads.gzip(LARGE))
                    .post("/v1/pairs")
                    .then()
                    .statusCode(503)
                    .header("Retry-After", "1")
                    .body("detail", containsString("hitbox.admission.large-requests"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"json", "svg", "ndjson&frameEvery=1000000"})
    void aCallerThatHangsUpStopsItsWork(String format) throws Exception {
        try (var caller = new RawCaller(SERVICE)) {
            caller.post("/v1/simulation/step?format=" + format, Loads.longRun());
            Loads.await(() -> SERVICE.metrics().contains("hitbox_large_running 1.0\n"));
            assertThat(caller.stopSending().rest()).contains("The caller closed the connection");
        }
    }

    @Test
    void lookingForAHangUpLosesNoPipelinedRequest() throws Exception {
        String body = Loads.longRun();
        try (var caller = new RawCaller(SERVICE)) {
            caller.send("POST /v1/simulation/step HTTP/1.1\r\nHost: localhost\r\nContent-Length: " + body.length()
                    + "\r\n\r\n" + body);
            Loads.await(() -> SERVICE.metrics().contains("hitbox_large_running 1.0\n"));
            caller.post("/v1/overlap", Loads.SMALL);
            SERVICE.skip(Duration.ofMinutes(1));
            assertThat(caller.rest()).containsSubsequence("HTTP/1.1 422", "HTTP/1.1 200", "\"collides\":true");
        }
    }

    @Test
    void aCallerThatIsStillSendingHearsTheRefusal() throws Exception {
        try (RawCaller holder = holdTheTurn()) {
            HttpResponse<String> answer = HttpClient.newHttpClient()
                    .send(
                            HttpRequest.newBuilder(URI.create(SERVICE.url() + "/v1/pairs"))
                                    .POST(BodyPublishers.ofString(HUGE))
                                    .build(),
                            BodyHandlers.ofString());

            assertThat(answer.statusCode()).isEqualTo(503);
            try (var sendsBeforeReading = new RawCaller(SERVICE)) {
                assertThat(sendsBeforeReading.post("/v1/pairs", HUGE).rest())
                        .startsWith("HTTP/1.1 503")
                        .contains("Retry-After: 1", "\"status\":503");
            }
        }
    }

    @Test
    void aCallerThatDoesNotSendHoldsNobodyUp() throws IOException {
        try (var silent = new RawCaller(SERVICE)) {
            silent.head("POST /v1/pairs HTTP/1.1\r\nContent-Length: 9000000\r\nExpect: 100-continue");
            assertThat(silent.answerHead()).startsWith("HTTP/1.1 100");
            SERVICE.skip(Duration.ofSeconds(1));

            SERVICE.post("/v1/pairs", LARGE).then().statusCode(200);
            assertThat(silent.hasAnswer()).isFalse();
        }
    }

    @Test
    void aCallerThatDoesNotReadHoldsNobodyUpAndIsCutOff() throws Exception {
        int length = SERVICE.post("/v1/pairs", Loads.stacked(1200)).asByteArray().length;
        try (var nonReader = new RawCaller(SERVICE)) {
            assertThat(nonReader.post("/v1/pairs", Loads.stacked(1200)).answerHead())
                    .startsWith("HTTP/1.1 200")
                    .contains("Content-Length: " + length);
            Loads.await(() -> SERVICE.metrics().contains("hitbox_large_running 0.0\n"));

            assertThat(SERVICE.metrics()).doesNotContain("hitbox_memory_claimed_bytes 0.0\n");
            SERVICE.post("/v1/pairs", LARGE).then().statusCode(200);

            SERVICE.skip(DOWNLOAD);
            assertThat(nonReader.rest().length()).isLessThan(length);
        }
    }

    @Test
    void probesAreAnsweredWhenEverySlotIsTaken() throws Exception {
        var callers = new ArrayList<RawCaller>();
        for (int i = 0; i < SLOTS; i++) {
            callers.add(new RawCaller(SERVICE)
                    .head("POST /v1/overlap HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: "
                            + Loads.SMALL.length()));
            assertThat(callers.get(i).answerHead()).startsWith("HTTP/1.1 100");
        }

        assertThat(RawCaller.exchange(SERVICE, "POST /v1/overlap HTTP/1.1")).contains("hitbox.admission.requests");
        assertThat(RawCaller.exchange(SERVICE, "GET /actuator/health/liveness HTTP/1.1"))
                .startsWith("HTTP/1.1 200");
        for (RawCaller caller : callers) {
            try (caller) {
                assertThat(caller.send(Loads.SMALL).rest()).startsWith("HTTP/1.1 200");
            }
        }
    }

    @Test
    void whatCouldNeverFitIsNotToldToRetry() {
        String longId = "{\"type\":\"point\",\"x\":0,\"y\":0,\"id\":\"" + "n".repeat(900) + "\"}";

        SERVICE.post("/v1/pairs", "{\"shapes\":[" + (longId + ",").repeat(40_000) + longId + "]}")
                .then()
                .statusCode(413)
                .body("detail", containsString("hitbox.admission.memory"));
    }

    @Test
    void keysThatAreIgnoredStillCountAsMemory() {
        String shapes = IntStream.range(0, 10_000)
                .mapToObj(i -> "{\"type\":\"point\",\"x\":" + i + ",\"y\":0,\"" + i + "k".repeat(900) + "\":0}")
                .collect(Collectors.joining(","));

        SERVICE.post("/v1/pairs?ignoreUnknown=true", "{\"shapes\":[" + shapes + "]}")
                .then()
                .statusCode(413)
                .body("detail", containsString("hitbox.admission.memory"));
    }

    @Test
    void aLargeAnswerIsCompressed() {
        SERVICE.post("/v1/pairs?format=json", LARGE)
                .then()
                .header("Content-Encoding", "gzip")
                .body("stats.shapes", equalTo(10_000));
    }

    private static RawCaller holdTheTurn() throws IOException {
        var holder = new RawCaller(SERVICE).post("/v1/simulation/step?format=ndjson&frameEvery=200", Loads.longRun());
        assertThat(holder.answerHead()).startsWith("HTTP/1.1 200");
        return holder.keepReading();
    }
}
