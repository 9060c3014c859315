package dev.hitbox.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.restassured.response.Response;
import io.restassured.specification.RequestSpecification;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Type;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Holds the promise to callers: an answer may gain fields and change in the last digits of its numbers, and otherwise
 * stays as it was recorded. Numbers, in JSON, CSV or Arrow, agree to 1e-9, or to that fraction of those above 1.
 *
 * <p>A line of {@code src/test/resources/recorded} has a {@code name}, a {@code path}, a {@code body} or multipart
 * {@code files}, and the recorded {@code response}. With {@code -Drecord}, lines without a response get today's.
 */
class RecordedAnswersTest {
    private static final JsonMapper JSON = JsonMapper.shared();

    private static final double TOLERANCE = 1e-9;
    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?([eE][-+]?\\d+)?");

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
            {"a":0.3}       | {"a":0.30000000000000004}   | 0
            {"a":0.3}       | {"a":0.30000001}            | 1
            {"a":0}         | {"a":-1e-12}                | 0
            {"a":1e6}       | {"a":1000000.0001}          | 0
            {"a":1}         | {"a":"1"}                   | 1
            {"lines":["a,0.3"]} | {"lines":["a,0.30000000000000004"]} | 0
            {"lines":["a,0.3"]} | {"lines":["a,0.30000001"]} | 1
            {"lines":["a,0.3"]} | {"lines":["b,0.3"]}     | 1
            {"lines":["a,0.3"]} | {"lines":["a,0.3,"]}    | 1
            {"a":[1]}       | {"a":[1,2]}                 | 1
            {"a":{}}        | {"a":[]}                    | 1
            """)
    void onlyANewFieldNewWordingOrRoundingIsNoChange(String before, String after, int count) {
        assertThat(changes("", JSON.readTree(before), JSON.readTree(after))).hasSize(count);
    }

    @ParameterizedTest
    @CsvSource({"0.5, 0", "0.500000000001, 0", "0.5000001, 1"})
    void arrowNumbersAreComparedAsNumbers(double shift, int count) {
        assertThat(changes("", arrowOverlap(0.5), arrowOverlap(shift))).hasSize(count);
    }

    private static JsonNode arrowOverlap(double shift) {
        return send(JSON.createObjectNode()
                .put("path", "/v1/pairs?fields=relation,iou&format=arrow")
                .put("body", "x,y,w,h\n0,0,1,1\n" + shift + ",0,1,1\n"));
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
            case "application/json", "application/geo+json", "application/problem+json" ->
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
                    .flatMap(name -> changes(
                            place + "/" + name, decoded(name, before.get(name)), decoded(name, after.path(name))));
        }
        if (before.isArray() && after.isArray() && before.size() == after.size()) {
            return Stream.iterate(0, i -> i < before.size(), i -> i + 1)
                    .flatMap(i -> changes(place + "/" + i, before.get(i), after.get(i)));
        }
        return before.equals(after) || (before.isNumber() && after.isNumber() && areClose(before, after))
                ? Stream.empty()
                : Stream.of("%s was %.200s and is %.200s".formatted(place, before, after));
    }

    private static boolean areClose(JsonNode before, JsonNode after) {
        return Math.abs(before.asDouble() - after.asDouble()) <= TOLERANCE * Math.max(1, Math.abs(before.asDouble()));
    }

    /** Brings out the numbers in an Arrow stream or in lines of CSV. */
    private static JsonNode decoded(String name, JsonNode value) {
        if (name.equals("base64") && value.isString()) {
            return JSON.valueToTree(arrowParts(value.binaryValue()));
        }
        return name.equals("lines") && value.path(0).isString()
                ? JSON.valueToTree(
                        value.valueStream().map(line -> cells(line.asString())).toList())
                : value;
    }

    private static List<Object> cells(String line) {
        return Stream.of(line.split(",", -1))
                .<Object>map(cell -> NUMBER.matcher(cell).matches() ? Double.valueOf(cell) : cell)
                .toList();
    }

    /** Each message's metadata and buffers: those of floats as numbers, and all else as base64. */
    private static List<Object> arrowParts(byte[] bytes) {
        ByteBuffer stream = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        var parts = new ArrayList<Object>();
        var schema = new Schema();
        for (int at = 0, length; (length = stream.getInt(at + 4)) > 0; ) {
            Message message = Message.getRootAsMessage(stream.slice(at + 8, length));
            int body = at + 8 + length;
            parts.add(Base64.getEncoder().encodeToString(Arrays.copyOfRange(bytes, at, body)));
            at = body + (int) message.bodyLength();
            if (message.headerType() == MessageHeader.Schema) {
                message.header(schema);
                continue;
            }
            var batch = (RecordBatch) message.header(new RecordBatch());
            for (int column = 0, next = 0; column < schema.fieldsLength(); column++) {
                byte type = schema.fields(column).typeType();
                for (int k = 0; k < (type == Type.Utf8 ? 3 : 2); k++, next++) {
                    int from = body + (int) batch.buffers(next).offset();
                    int size = (int) batch.buffers(next).length();
                    parts.add(
                            type == Type.FloatingPoint && k == 1
                                    ? IntStream.range(0, size / 8)
                                            .mapToObj(row -> stream.getDouble(from + 8 * row))
                                            .toList()
                                    : Base64.getEncoder().encodeToString(Arrays.copyOfRange(bytes, from, from + size)));
                }
            }
        }
        return parts;
    }
}
