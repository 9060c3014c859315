package dev.hitbox.web;

import dev.hitbox.HitboxApplication;
import dev.hitbox.budget.SkippingClock;
import io.restassured.RestAssured;
import io.restassured.config.EncoderConfig;
import io.restassured.config.JsonConfig;
import io.restassured.path.json.config.JsonPathConfig.NumberReturnType;
import io.restassured.response.Response;
import io.restassured.specification.RequestSpecification;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.stream.Stream;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;

/** The whole application on a free loopback port, for tests that go through HTTP. */
public final class Service implements AutoCloseable {
    private static Service shared;

    private final SkippingClock clock = new SkippingClock();
    private final ConfigurableApplicationContext context;

    private Service(String... settings) {
        Stream<String> base =
                Stream.of("server.port=0", "server.address=127.0.0.1", "hitbox.warm-up=0s", "logging.level.root=warn");
        var application = new SpringApplication(HitboxApplication.class);
        application.addInitializers((GenericApplicationContext beans) ->
                beans.registerBean(SkippingClock.class, () -> clock, bean -> bean.setPrimary(true)));
        context =
                application.run(Stream.concat(base.filter(setting -> !isAmong(setting, settings)), Stream.of(settings))
                        .map(setting -> "--" + setting)
                        .toArray(String[]::new));
    }

    private static boolean isAmong(String setting, String... others) {
        String name = setting.substring(0, setting.indexOf('=') + 1);
        return Stream.of(others).anyMatch(other -> other.startsWith(name));
    }

    /** One with the default settings, started once for all tests. */
    public static synchronized Service shared() {
        if (shared == null) {
            shared = new Service();
        }
        return shared;
    }

    /** One with settings such as {@code hitbox.limits.shapes=10}, which the caller closes. */
    public static Service with(String... settings) {
        return new Service(settings);
    }

    /** Moves this service's clock forward. Not for the shared one. */
    public void skip(Duration time) {
        clock.skip(time);
    }

    public String metrics() {
        return given().get("/actuator/prometheus").asString();
    }

    public int port() {
        return context.getEnvironment().getRequiredProperty("local.server.port", Integer.class);
    }

    public String url() {
        return "http://127.0.0.1:" + port();
    }

    public RequestSpecification given() {
        return RestAssured.given()
                .baseUri(url())
                .port(port())
                .config(RestAssured.config()
                        .encoderConfig(EncoderConfig.encoderConfig().defaultContentCharset(StandardCharsets.UTF_8))
                        .jsonConfig(JsonConfig.jsonConfig().numberReturnType(NumberReturnType.DOUBLE)));
    }

    public Response post(String path, String json) {
        return given().contentType("application/json").body(json).post(path);
    }

    @Override
    public void close() {
        context.close();
    }
}
