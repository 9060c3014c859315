package dev.hitbox.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.nullValue;
import static org.hamcrest.Matchers.startsWith;

import io.restassured.response.ValidatableResponse;
import io.restassured.specification.RequestSpecification;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AccessTest {
    private static final String ORIGIN = "https://game.example.com";
    private static final Service SERVICE = Service.with(
            "hitbox.api-keys=first-secret,second-secret",
            "hitbox.cors.allowed-origins=https://*.example.com",
            "server.http2.enabled=true");

    @AfterAll
    static void stop() {
        SERVICE.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"Bearer first-secret", "bearer  second-secret"})
    void anyConfiguredKeyIsTaken(String authorization) {
        overlap(SERVICE.given().header("Authorization", authorization)).statusCode(200);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "Bearer ", "Bearer first", "Bearer first-secret2", "Basic first-secret", "first-secret"})
    void nothingElseIs(String authorization) {
        overlap(SERVICE.given().header("Authorization", authorization))
                .statusCode(401)
                .contentType("application/problem+json")
                .header("WWW-Authenticate", startsWith("Bearer"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/actuator/health",
                "/actuator/health/readiness",
                "/livez",
                "/readyz",
                "/",
                "/swagger-ui.html",
                "/v3/api-docs",
                "/v3/api-docs.yaml",
                "/v3/api-docs/swagger-config"
            })
    void healthAndDescriptionsAreOpen(String path) {
        SERVICE.given().get(path).then().statusCode(200);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "GET /actuator",
                "GET /not-listed",
                "GET /playground/../actuator/prometheus",
                "GET /actuator/info",
                "GET /actuator/prometheus",
                "GET //actuator/prometheus",
                "GET /%61ctuator/prometheus",
                "GET /actuator;x/prometheus;/health",
                "GET /actuator/health/../prometheus",
                "GET /actuator/health/%2e%2e/prometheus",
                "GET /actuator/prometheus/../health",
                "GET /actuator/prometheus/..;/health",
                "POST /actuator/health/../../v1/overlap",
                "POST /v1;x/overlap",
                "POST /%761/overlap"
            })
    void noSpellingOfAPathGetsPast(String request) throws IOException {
        assertThat(RawCaller.exchange(SERVICE, request + " HTTP/1.1")).startsWith("HTTP/1.1 401");
    }

    @Test
    void theLogHasTheRequestsIdAndNoKey() throws IOException {
        try (var log = new CapturedLog()) {
            overlap(SERVICE.given().header("Authorization", "Bearer old-secret").header("X-Request-Id", "job-7"));

            assertThat(log.text())
                    .contains("[job-7]", "401", "dev.hitbox.web.Problem")
                    .doesNotContain("secret");
        }
    }

    @Test
    void onlyAWrongKeyIsCalledInvalid() {
        overlap(SERVICE.given()).header("WWW-Authenticate", "Bearer realm=\"hitbox\"");
        overlap(SERVICE.given().header("Authorization", "Bearer old-secret"))
                .header("WWW-Authenticate", "Bearer realm=\"hitbox\", error=\"invalid_token\"");
    }

    @Test
    void everyFileOfThePlaygroundIsOpen() throws IOException {
        Path root = Path.of("src/main/resources/static");
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(RawCaller.exchange(SERVICE, "HEAD /" + root.toUri().relativize(file.toUri()) + " HTTP/1.1"))
                        .as("%s", file)
                        .startsWith("HTTP/1.1 200");
            }
        }
    }

    /** Java's client asks for HTTP/2 in cleartext with its first request, whatever the size of the body. */
    @ParameterizedTest
    @CsvSource({"1000, HTTP_2", "4095, HTTP_2", "4096, HTTP_1_1", "100000, HTTP_1_1"})
    void aFirstBodyOfAnySizeMayAskForHttp2(int length, HttpClient.Version version) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(URI.create(SERVICE.url() + "/v1/overlap"))
                .header("Authorization", "Bearer first-secret")
                .POST(BodyPublishers.ofString(Loads.SMALL + " ".repeat(length - Loads.SMALL.length())))
                .build();

        HttpResponse<String> answer = HttpClient.newHttpClient().send(request, BodyHandlers.ofString());

        assertThat(answer.statusCode()).isEqualTo(200);
        assertThat(answer.version()).isEqualTo(version);
    }

    @Test
    void anAllowedOriginMayAskWithoutAKeyAndReadProblems() {
        preflight(SERVICE, ORIGIN)
                .statusCode(204)
                .header("Access-Control-Allow-Origin", ORIGIN)
                .header("Access-Control-Allow-Headers", "authorization");
        overlap(SERVICE.given().header("Origin", ORIGIN))
                .statusCode(401)
                .header("Access-Control-Allow-Origin", ORIGIN)
                .header("Access-Control-Expose-Headers", containsString("Retry-After"));
    }

    @Test
    void otherOriginsMayNotAndByDefaultNoneMay() {
        preflight(SERVICE, "https://example.com.example.org").statusCode(403).contentType("application/problem+json");
        preflight(Service.shared(), ORIGIN).statusCode(403);
        overlap(Service.shared().given().header("Origin", ORIGIN))
                .statusCode(200)
                .header("Access-Control-Allow-Origin", nullValue());
    }

    private static ValidatableResponse overlap(RequestSpecification request) {
        return request.body(Loads.SMALL).post("/v1/overlap").then();
    }

    private static ValidatableResponse preflight(Service service, String origin) {
        return service.given()
                .header("Origin", origin)
                .header("Access-Control-Request-Method", "POST")
                .header("Access-Control-Request-Headers", "authorization")
                .options("/v1/overlap")
                .then();
    }
}
