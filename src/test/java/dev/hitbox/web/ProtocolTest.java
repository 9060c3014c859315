package dev.hitbox.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.matchesPattern;

import dev.hitbox.io.json.JsonText;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ProtocolTest {
    private final Service service = Service.shared();

    static Stream<Arguments> mistakes() {
        return Stream.of(
                Arguments.of(400, "GET /%zz HTTP/1.1"),
                Arguments.of(400, "GET /a|b HTTP/1.1"),
                Arguments.of(400, "GET /../up HTTP/1.1"),
                Arguments.of(400, "GET / HTTP/1.1\r\nCookie: " + "c".repeat(8200)),
                Arguments.of(400, "POST /v1/pairs HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\nnot a size"),
                Arguments.of(404, "GET /error HTTP/1.1\r\nAccept: text/html"),
                Arguments.of(404, "GET /WEB-INF/web.xml HTTP/1.1"),
                Arguments.of(405, "GET /v1/pairs HTTP/1.1"),
                Arguments.of(405, "TRACE / HTTP/1.1"),
                Arguments.of(415, "POST /v1/pairs HTTP/1.1\r\nContent-Encoding: br"),
                Arguments.of(417, "POST /v1/pairs HTTP/1.1\r\nExpect: wonders"),
                Arguments.of(505, "GET / HTTP/7.0"));
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void everyErrorIsAProblem(int status, String request) throws IOException {
        assertThat(RawCaller.exchange(service, request))
                .startsWith("HTTP/1.1 " + status)
                .contains("application/problem+json", "nosniff", "{\"status\":" + status, "\"requestId\":")
                .doesNotContain("Exception", "Tomcat");
    }

    @Test
    void aFileMayComeAsAJsonString() {
        String table = "\"id\",x,y\n\"C:\\new ü\",1,2\n";

        for (String body : List.of(table, JsonText.quoted(table))) {
            service.post("/v1/import", body).then().body("shapes[0].id", equalTo("C:\\new ü"));
        }
    }

    @Test
    void aCallersIdIsKeptOnlyIfShortAndPlain() {
        service.given()
                .header("X-Request-Id", "job-7")
                .post("/v1/overlap")
                .then()
                .header("X-Request-Id", "job-7")
                .body("requestId", equalTo("job-7"));
        for (String id : new String[] {"<b>", "two words", "x".repeat(65)}) {
            service.given()
                    .header("X-Request-Id", id)
                    .post("/v1/overlap")
                    .then()
                    .header("X-Request-Id", matchesPattern("[0-9a-f]{16}"));
        }
    }

    @Test
    void theLogHasNoCallersText() throws IOException {
        String part = "--b\r\nContent-Disposition: form-data; name=\"%s\"\r\n\r\n%s\r\n--b--\r\n";
        try (var log = new CapturedLog()) {
            for (String start : List.of(
                    "CANARY /v1/pairs",
                    "GET /canary",
                    "GET /canary%zz",
                    "GET /playground/../canary",
                    "GET /swagger-ui/canary",
                    "GET /v3/api-docs/canary",
                    "GET /actuator/health/canary",
                    "POST /v1/pairs?canary=%zz",
                    "POST /v1/pairs?format=canary")) {
                RawCaller.exchange(service, start + " HTTP/1.1");
            }
            for (String start :
                    List.of("POST /v1/overlap", "GET /index.html", "GET /actuator/health", "GET /v3/api-docs")) {
                for (String header : List.of(
                        "Content-Encoding: canary",
                        "Content-Type: canary",
                        "Content-Type: text/csv; charset=canary",
                        "Content-Type: multipart/canary",
                        "Accept: canary",
                        "Accept: text/canary",
                        "Accept-Encoding: canary;q=x",
                        "Accept-Language: canary;q=x",
                        "Cookie: canary=\"a b,; =canary",
                        "Range: canary",
                        "If-Modified-Since: canary",
                        "If-None-Match: canary",
                        "Origin: canary://[",
                        "Expect: canary",
                        "Transfer-Encoding: canary",
                        "canary canary")) {
                    try (var caller = new RawCaller(service)) {
                        caller.head(start + " HTTP/1.1\r\n" + header + "\r\nContent-Length: " + Loads.SMALL.length())
                                .send(Loads.SMALL)
                                .rest();
                    }
                }
            }
            service.given()
                    .contentType("multipart/form-data; boundary=b")
                    .body(part.formatted("canary", "1".repeat(100_000)).getBytes(StandardCharsets.UTF_8))
                    .post("/v1/pairs");
            service.post("/v1/pairs", "{\"shapes\":[{\"canary\":1}]}");

            assertThat(log.text())
                    .contains("Answered 415")
                    .doesNotContainIgnoringCase("canary")
                    .doesNotContain("ERROR");
        }
    }

    @Test
    void metricsHaveRoutesAndPhasesButNoCallersText() throws Exception {
        for (String request : new String[] {
            "CANARY /v1/pairs", "GET /canary", "POST /v1/pairs;canary?canary=1", "GET /actuator/health/canary"
        }) {
            RawCaller.exchange(service, request + " HTTP/1.1");
        }
        service.post("/v1/pairs", Loads.stacked(3)).then().statusCode(200);

        assertThat(service.given().get("/actuator/prometheus").asString())
                .contains("uri=\"/v1/pairs\",le=\"5.0E-5\"", "hitbox_shapes_total{route=\"/v1/pairs\"}")
                .contains("hitbox_phase_seconds_sum{phase=\"broad\",route=\"/v1/pairs\"}")
                .doesNotContainIgnoringCase("canary");
    }
}
