package dev.hitbox.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.nullValue;
import static org.hamcrest.Matchers.startsWith;

import io.restassured.response.ValidatableResponse;
import io.restassured.specification.RequestSpecification;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggingSystem;

class AccessTest {
    private static final String ORIGIN = "https://game.example.com";
    private static final Service SERVICE = Service.with(
            "hitbox.api-keys=first-secret,second-secret", "hitbox.cors.allowed-origins=https://*.example.com");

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
    @ValueSource(strings = {"/actuator/health", "/actuator/health/readiness", "/swagger-ui.html", "/v3/api-docs"})
    void healthAndDescriptionsAreOpen(String path) {
        SERVICE.given().get(path).then().statusCode(200);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "GET /actuator",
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
        assertThat(RawCaller.exchange(SERVICE, request + " HTTP/1.1")).containsPattern("^HTTP/1.1 40[14]");
    }

    @Test
    void theLogHasTheRequestsIdAndNoKey() throws IOException {
        PrintStream console = System.out;
        var log = new ByteArrayOutputStream();
        LoggingSystem logging = LoggingSystem.get(getClass().getClassLoader());
        logging.setLogLevel("dev.hitbox.web.Problem", LogLevel.INFO);
        System.setOut(new PrintStream(log, true, StandardCharsets.UTF_8));
        try {
            overlap(SERVICE.given().header("Authorization", "Bearer old-secret").header("X-Request-Id", "job-7"));
        } finally {
            System.setOut(console);
            logging.setLogLevel("dev.hitbox.web.Problem", null);
        }

        assertThat(log.toString(StandardCharsets.UTF_8))
                .contains("[job-7]", "401")
                .doesNotContain("secret");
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
