package dev.hitbox.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The service under TLS, a context path and a servlet path at once, with API keys. */
class DeploymentTest {
    private static Service service;
    private static String startLog;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        String store = folder.resolve("tls.p12").toString();
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        new ProcessBuilder(
                        keytool,
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=hitbox.example.com",
                        "-keystore",
                        store,
                        "-storepass",
                        "changeit")
                .start()
                .waitFor();
        try (var log = new CapturedLog()) {
            service = Service.with(
                    "server.ssl.key-store=" + store,
                    "server.ssl.key-store-password=changeit",
                    "server.servlet.context-path=/hitbox/",
                    "spring.mvc.servlet.path=/api",
                    "hitbox.api-keys=secret",
                    "hitbox.warm-up=1ms",
                    "logging.level.root=info");
            startLog = log.text();
        }
    }

    @AfterAll
    static void stop() {
        service.close();
    }

    @Test
    void theWarmUpReachesTheService() {
        assertThat(startLog).contains("Warmed up with");
    }

    @ParameterizedTest
    @CsvSource({
        "/actuator/prometheus, 401",
        "/actuator/info, 401",
        "/actuator, 401",
        "/v1/pairs, 401",
        "/actuator/health/readiness, 200",
        "/readyz, 200",
        "/index.html, 200",
        "/swagger-ui.html, 200",
        "/v3/api-docs, 200"
    })
    void onlyThePublicPathsNeedNoKey(String path, int status) {
        service.given()
                .relaxedHTTPSValidation()
                .baseUri("https://127.0.0.1")
                .get("/hitbox/api" + path)
                .then()
                .statusCode(status);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void theImagesHealthCheckFindsTheService() throws Exception {
        assertThat(isReady(
                        service, Map.of("SERVER_SERVLET_CONTEXT_PATH", "/hitbox/", "SPRING_MVC_SERVLET_PATH", "/api")))
                .isTrue();
        assertThat(isReady(service, Map.of())).isFalse();
        assertThat(isReady(Service.shared(), Map.of())).isTrue();
    }

    private static boolean isReady(Service target, Map<String, String> environment) throws Exception {
        var check = new ProcessBuilder("bash", "deploy/image/ready.sh");
        check.environment().putAll(environment);
        check.environment().put("SERVER_PORT", String.valueOf(target.port()));
        return check.start().waitFor() == 0;
    }
}
