package dev.hitbox.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.restassured.response.Response;
import io.restassured.specification.RequestSpecification;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Holds the promise to callers: an answer may gain fields, and otherwise stays bit for bit as it was recorded.
 *
 * <p>A line of {@code src/test/resources/recorded} has a {@code name}, a {@code path}, a {@code body} or multipart
 * {@code files}, and the recorded {@code response}. With {@code -Drecord}, lines without a response get today's.
 */
class RecordedAnswersTest {
    private static final JsonMapper JSON = JsonMapper.shared();

    /** Wording, ids and the broad phase's counters are outside the promise, but must still be there. */
    private static final Set<String> MAY_CHANGE =
            Set.of("detail", "warnings", "requestId", "boundsChecks", "candidatePairs");

    static List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/recorded"))) {
            return files.sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("files")
    void answersOnlyGainFields(Path file) throws IOException {
        List<ObjectNode> exchanges = read(file);
        if (System.getProperty("record") != null) {
            exchanges.stream().filter(each -> !each.has("response")).forEach(each -> each.set("response", send(each)));
            Files.writeString(
                    file,
                    String.join("", exchanges.stream().map(each -> each + "\n").toList()));
        }
        var changes = new ArrayList<String>();
        for (ObjectNode exchange : exchanges) {
            String name = exchange.required("name").asString();
            assertThat(exchange.has("response"))
                    .as("%s has no response yet. Run with -Drecord.", name)
                    .isTrue();
            changes(name + ": ", exchange.get("response"), send(exchange))
                    .limit(3)
                    .forEach(changes::add);
        }
        assertThat(changes).isEmpty();
    }

    @Test
    void everyRouteIsRecordedInEveryFormat() throws IOException {
        var recorded = new ArrayList<String>();
        for (Path file : files()) {
            read(file)
                    .forEach(each -> recorded.add(each.get("path").asString().split("\\?", 2)[0] + " "
                            + each.at("/response/type").asString("")));
        }
        var described = new ArrayList<String>();
        ApiDescription.SERVED
                .get("paths")
                .forEachEntry((route, item) -> item.at("/post/responses/200/content")
                        .propertyNames()
                        .forEach(type -> described.add(route + " " + type)));

        assertThat(described)
                .isNotEmpty()
                .filteredOn(each -> !recorded.contains(each))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"a":[{"b":1}]} | {"a":[{"b":1,"c":2}],"d":3} | 0
            {"detail":"x"}  | {"detail":"y"}              | 0
            {"detail":"x"}  | {}                          | 1
            {"a":0.3}       | {"a":0.30000000000000004}   | 1
            {"a":0.0}       | {"a":-0.0}                  | 1
            {"a":[1]}       | {"a":[1,2]}                 | 1
            {"a":{}}        | {"a":[]}                    | 1
            """)
    void onlyANewFieldOrNewWordingIsNoChange(String before, String after, int count) {
        assertThat(changes("", JSON.readTree(before), JSON.readTree(after))).hasSize(count);
    }

    private static List<ObjectNode> read(Path file) throws IOException {
        return Files.readAllLines(file).stream()
                .map(line -> JSON.readTree(line).asObject())
                .toList();
    }

    private static JsonNode send(JsonNode exchange) {
        RequestSpecification request = Service.shared().given();
        if (System.getProperty("record.port") != null) {
            request.port(Integer.getInteger("record.port"));
        }
        if (exchange.has("body")) {
            request.body(bytes(exchange.get("body")));
        }
        exchange.path("files")
                .forEach(file -> request.multiPart(
                        file.get("part").asString(), file.get("name").asString(), bytes(file.get("body"))));
        Response response = request.post(exchange.get("path").asString());

        String type = response.contentType().split(";", 2)[0];
        ObjectNode result =
                JSON.createObjectNode().put("status", response.statusCode()).put("type", type);
        switch (type) {
            case "application/json", "application/problem+json" ->
                result.set("body", JSON.readTree(response.asByteArray()));
            case "application/x-ndjson" -> addLines(result.putArray("lines"), response, true);
            case "text/csv" -> addLines(result.putArray("lines"), response, false);
            // A picture's look may change.
            case "image/svg+xml" ->
                result.put("complete", response.asString().strip().endsWith("</svg>"));
            default -> result.put("base64", Base64.getEncoder().encodeToString(response.asByteArray()));
        }
        return result;
    }

    /** A string is the text itself, {@code {"base64": …}} is binary, and any other JSON is sent as it is. */
    private static byte[] bytes(JsonNode body) {
        if (body.has("base64")) {
            return body.get("base64").binaryValue();
        }
        return (body.isString() ? body.asString() : body.toString()).getBytes(UTF_8);
    }

    private static void addLines(ArrayNode lines, Response response, boolean json) {
        new String(response.asByteArray(), UTF_8)
                .lines()
                .forEach(line -> lines.add(json ? JSON.readTree(line) : lines.stringNode(line)));
    }

    private static Stream<String> changes(String place, JsonNode before, JsonNode after) {
        if (before.isObject() && after.isObject()) {
            return before.propertyNames().stream()
                    .filter(name -> !(MAY_CHANGE.contains(name) && after.has(name)))
                    .flatMap(name -> changes(place + "/" + name, before.get(name), after.path(name)));
        }
        if (before.isArray() && after.isArray() && before.size() == after.size()) {
            return Stream.iterate(0, i -> i < before.size(), i -> i + 1)
                    .flatMap(i -> changes(place + "/" + i, before.get(i), after.get(i)));
        }
        return before.equals(after)
                ? Stream.empty()
                : Stream.of("%s was %.200s and is %.200s".formatted(place, before, after));
    }
}
