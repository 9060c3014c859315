package dev.hitbox.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;

import io.restassured.response.Response;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class LimitsTest {
    private static final Service SERVICE = Service.with(
            "hitbox.limits.body-size=200KB",
            "hitbox.limits.shapes=1000",
            "hitbox.limits.vertices=3",
            "hitbox.limits.nesting=6",
            "hitbox.limits.answer-items=2000",
            "hitbox.limits.upload=1d",
            "hitbox.limits.download=1d",
            "server.tomcat.connection-timeout=1s");

    private static final String TOO_LONG = " ".repeat(210_000) + Loads.apart(1);

    @AfterAll
    static void stop() {
        SERVICE.close();
    }

    @Test
    void aBodyIsMeasuredHoweverItComes() throws IOException {
        byte[] packed = Loads.gzip(TOO_LONG);
        byte[] half = Loads.gzip(" ".repeat(110_000) + Loads.apart(1));

        assertRefused(SERVICE.post("/v1/pairs", TOO_LONG), 413, "body-size");
        assertRefused(SERVICE.given().body(packed).post("/v1/pairs"), 413, "body-size");
        assertRefused(
                SERVICE.given()
                        .multiPart("shapes", "a.gz", half)
                        .multiPart("against", "b.gz", half)
                        .post("/v1/pairs"),
                413,
                "body-size");
        SERVICE.given()
                .multiPart("shapes", "a.gz", half)
                .post("/v1/pairs")
                .then()
                .statusCode(200);
    }

    @Test
    void theVertexThatClosesARingDoesNotCount() {
        String geoJson = "{\"type\":\"Polygon\",\"coordinates\":[[[0,0],[4,0],[0,4],%s[0,0]]]}";

        SERVICE.post("/v1/import", geoJson.formatted("")).then().statusCode(200);
        assertRefused(SERVICE.post("/v1/import", geoJson.formatted("[-1,2],")), 413, "vertices");
        assertRefused(SERVICE.post("/v1/import", geoJson.formatted("[0,0],")), 413, "vertices");
    }

    @Test
    void aChunkedBodyIsMeasuredAsItArrives() throws IOException {
        try (var caller = new RawCaller(SERVICE)) {
            caller.head("POST /v1/pairs HTTP/1.1\r\nTransfer-Encoding: chunked")
                    .send(Integer.toHexString(TOO_LONG.length()) + "\r\n" + TOO_LONG + "\r\n0\r\n\r\n");

            assertThat(caller.rest()).startsWith("HTTP/1.1 413").contains("hitbox.limits.body-size");
        }
    }

    @Test
    void aCallerThatAsksFirstIsRefusedWithoutSending() throws IOException {
        try (var caller = new RawCaller(SERVICE)) {
            caller.head("POST /v1/pairs HTTP/1.1\r\nContent-Length: 900000\r\nExpect: 100-continue");

            assertThat(caller.answerHead()).startsWith("HTTP/1.1 413");
        }
    }

    @Test
    void eachCountNamesItsLimit() {
        String square = "{\"shapes\":[{\"type\":\"polygon\",\"points\":[[0,0],[1,0],[1,1],[0,1]]}]}";
        String deep = "{\"shapes\":[{\"type\":\"point\",\"x\":0,\"y\":0,\"data\":[[[[[[]]]]]]}]}";

        SERVICE.post("/v1/pairs", Loads.apart(1000)).then().statusCode(200);
        assertRefused(SERVICE.post("/v1/pairs", Loads.apart(1001)), 413, "shapes");
        assertRefused(SERVICE.post("/v1/pairs", square), 413, "vertices");
        assertRefused(SERVICE.post("/v1/pairs", deep), 413, "nesting");
        assertRefused(SERVICE.post("/v1/pairs", Loads.stacked(100)), 422, "answer-items");
    }

    @Test
    void workEndsAtTheDeadline() throws Exception {
        assertRefused(runPastTheDeadline(""), 422, "work");
    }

    @Test
    void aStreamThatPassesALimitEndsInAProblemWithItsId() throws Exception {
        Response stream = runPastTheDeadline("?format=ndjson&frameEvery=1000000");

        assertThat(stream.asString().lines().toList())
                .last()
                .asString()
                .contains("\"status\":422", "\"requestId\":\"" + stream.header("X-Request-Id"));
    }

    @Test
    void aTrickledBodyTimesOut() throws Exception {
        try (var caller = new RawCaller(SERVICE)) {
            caller.announce("/v1/pairs", 100_000);
            Loads.await(() -> caller.hasAnswer() || !trickleSlowly(caller));

            assertThat(caller.answerHead()).startsWith("HTTP/1.1 408").contains("application/problem+json");
        }
    }

    @Test
    void aBodyThatStopsTimesOut() throws IOException {
        try (var caller = new RawCaller(SERVICE)) {
            assertThat(caller.announce("/v1/pairs", 100).send("{").rest())
                    .startsWith("HTTP/1.1 408")
                    .contains("application/problem+json", "hitbox.limits.upload");
        }
    }

    @Test
    void aRefusedBodyIsNotDrainedForEver() throws Exception {
        try (var caller = new RawCaller(SERVICE)) {
            assertThat(caller.announce("/v1/pairs", 900_000).answerHead()).startsWith("HTTP/1.1 413");

            Loads.await(() -> !trickleSlowly(caller));
        }
    }

    private static Response runPastTheDeadline(String query) throws Exception {
        var answer = CompletableFuture.supplyAsync(() -> SERVICE.post("/v1/simulation/step" + query, Loads.longRun()));
        Loads.await(() -> SERVICE.metrics().contains("hitbox_large_running 1.0"));
        Loads.await(() -> {
            SERVICE.skip(Duration.ofMinutes(1));
            return answer.isDone();
        });
        return answer.get();
    }

    private static boolean trickleSlowly(RawCaller caller) {
        SERVICE.skip(Duration.ofHours(6));
        return caller.trickle();
    }

    private static void assertRefused(Response response, int status, String limit) {
        response.then()
                .statusCode(status)
                .contentType("application/problem+json")
                .body("detail", containsString("hitbox.limits." + limit));
    }
}
