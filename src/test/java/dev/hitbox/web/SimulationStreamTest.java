package dev.hitbox.web;

import static dev.hitbox.web.SimulationApiTest.BALL;
import static dev.hitbox.web.SimulationApiTest.PATH;
import static org.assertj.core.api.Assertions.assertThat;

import io.restassured.response.Response;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class SimulationStreamTest {
    private static final String ONE_BALL = "{\"bodies\": [" + BALL + "]}";

    private static List<String> lines(String query) {
        Response response = Service.shared().post(PATH + "?format=ndjson&" + query, ONE_BALL);
        assertThat(response.contentType()).startsWith("application/x-ndjson");
        return response.asString().lines().toList();
    }

    @Test
    void sendsEveryStepAndThenThePlainAnswer() {
        List<String> lines = lines("steps=3");
        assertThat(lines).hasSize(5);
        assertThat(lines.get(3)).startsWith("{\"step\":3,");
        assertThat(lines.get(4))
                .isEqualTo(Service.shared()
                        .post(PATH + "?steps=3", ONE_BALL)
                        .asString()
                        .strip());
        assertThat(lines("steps=10&frameEvery=5")).hasSize(4);
    }

    @Test
    void endsWithTheProblemIfItFailsMidway() {
        List<String> lines = lines("steps=5&dt=6e14");
        assertThat(lines).hasSize(3);
        assertThat(lines.get(2)).startsWith("{\"status\":422,").contains("step 2");
    }

    @Test
    void refusesInvalidInputBeforeItStarts() {
        assertThat(Service.shared()
                        .post(PATH + "?format=ndjson&steps=2000000", ONE_BALL)
                        .statusCode())
                .isEqualTo(413);
    }

    /** The run would take until the deadline, so the first frame can only arrive early by being flushed. */
    @Test
    @Timeout(20)
    void sendsFramesAsTheyComeAndStopsWhenTheClientLeaves() throws IOException, InterruptedException {
        String crowd = IntStream.range(0, 2000)
                .mapToObj(i -> BALL.replace("\"x\": 0", "\"x\": " + 3 * i))
                .collect(Collectors.joining(",", "{\"bodies\": [", "]}"));
        try (var socket =
                new Socket(InetAddress.getLoopbackAddress(), Service.shared().port())) {
            String head = "POST " + PATH
                    + "?steps=1000000&frameEvery=50 HTTP/1.0\r\nAccept: application/x-ndjson\r\nContent-Length: "
                    + crowd.length();
            socket.getOutputStream().write((head + "\r\n\r\n" + crowd).getBytes(StandardCharsets.UTF_8));
            var reader = new BufferedReader(new InputStreamReader(socket.getInputStream(), StandardCharsets.UTF_8));
            assertThat(reader.lines()
                            .filter(line -> line.startsWith("{"))
                            .findFirst()
                            .orElseThrow())
                    .startsWith("{\"step\":0,");
            assertThat(isIdle()).isFalse();
        }
        while (!isIdle()) {
            Thread.sleep(20);
        }
    }

    private static boolean isIdle() {
        return Service.shared()
                .given()
                .get("/actuator/prometheus")
                .asString()
                .lines()
                .anyMatch(line -> line.matches("hitbox_large_running(\\{.*})? 0.0"));
    }
}
