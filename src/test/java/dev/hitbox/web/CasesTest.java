package dev.hitbox.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.restassured.response.Response;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Runs the cases in {@code src/test/resources/cases}, one a line: a {@code path}, a {@code request} or raw {@code body},
 * and what the answer must hold: its {@code status}, values to {@code expect} (null for absent), values {@code between}
 * two others, and words that it {@code mentions}.
 */
class CasesTest {
    private static final JsonMapper JSON = new JsonMapper();

    @TestFactory
    Stream<DynamicContainer> cases() {
        return Stream.of(
                        "rules",
                        "pitfalls",
                        "input",
                        "contacts",
                        "casts",
                        "compounds",
                        "motion",
                        "places",
                        "rigid",
                        "joints",
                        "mechanics")
                .map(CasesTest::file);
    }

    private static DynamicContainer file(String name) {
        try {
            var lines = Files.readAllLines(Path.of("src/test/resources/cases", name + ".jsonl"));
            return DynamicContainer.dynamicContainer(
                    name,
                    lines.stream()
                            .map(JSON::readTree)
                            .map(given ->
                                    DynamicTest.dynamicTest(given.get("name").asString(), () -> run(given))));
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    private static void run(JsonNode given) throws IOException {
        var request =
                Service.shared().given().contentType(given.path("contentType").asString("application/json"));
        // RestAssured takes a body of the form type only as a string.
        request = given.has("contentType") ? request.body(given.get("body").asString()) : request.body(body(given));
        Response response = request.post(given.get("path").asString());
        String story = given.get("name").asString() + ": " + response.asString();
        assertThat(response.statusCode())
                .as(story)
                .isEqualTo(given.path("status").asInt(200));
        assertThat(response.contentType())
                .isEqualTo(response.statusCode() == 200 ? "application/json" : "application/problem+json");
        given.path("mentions").forEach(word -> assertThat(response.asString()).containsIgnoringCase(word.asString()));
        JsonNode answer = JSON.readTree(response.asByteArray());
        if (given.has("expect")) {
            match(given.get("expect"), answer, given.path("within").asDouble(1e-9), story);
        }
        given.path("between")
                .forEachEntry((path, range) -> assertThat(value(answer, path))
                        .as(story)
                        .isBetween(range.get(0).doubleValue(), range.get(1).doubleValue()));
    }

    /** The number at a dotted path. {@code derived.impulse.0-1} is the sum of the events' impulses of two bodies. */
    private static double value(JsonNode answer, String path) {
        if (!path.startsWith("derived.impulse.")) {
            return answer.at("/" + path.replace('.', '/')).doubleValue();
        }
        return answer.get("events")
                .valueStream()
                .filter(event -> event.get("kind").asString().equals("body")
                        && path.endsWith("." + event.get("a") + "-" + event.get("b")))
                .mapToDouble(event -> event.get("impulse").doubleValue())
                .sum();
    }

    private static byte[] body(JsonNode given) throws IOException {
        if (given.has("request")) {
            return JSON.writeValueAsBytes(given.get("request"));
        }
        String text = given.get("body").asString();
        String encoding = given.path("encoding").asString("utf-8");
        return encoding.equals("utf-8-sig")
                ? ("\uFEFF" + text).getBytes(StandardCharsets.UTF_8)
                : text.getBytes(encoding);
    }

    private static void match(JsonNode expected, JsonNode actual, double share, String story) {
        if (expected.isObject()) {
            expected.forEachEntry((key, value) -> match(value, actual.path(key), share, story + " /" + key));
        } else if (expected.isArray()) {
            assertThat(actual.isArray() ? actual.size() : -1).as(story).isEqualTo(expected.size());
            for (int i = 0; i < expected.size(); i++) {
                match(expected.get(i), actual.get(i), share, story + " /" + i);
            }
        } else if (expected.isNumber()) {
            double allowed = share * Math.max(1, Math.abs(expected.doubleValue()));
            assertThat(actual.asDouble(Double.NaN)).as(story).isCloseTo(expected.doubleValue(), within(allowed));
        } else {
            assertThat(expected.isNull() ? actual.isMissingNode() : actual.equals(expected))
                    .as(story)
                    .isTrue();
        }
    }
}
