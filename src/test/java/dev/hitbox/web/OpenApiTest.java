package dev.hitbox.web;

import static dev.hitbox.web.ApiDescription.JSON;
import static dev.hitbox.web.ApiDescription.SERVED;
import static dev.hitbox.web.ApiDescription.faults;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hitbox.web.ApiDescription.Example;
import io.restassured.response.Response;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class OpenApiTest {
    private static final String EXAMPLES = "dev.hitbox.web.ApiDescription#examples";
    private static final Path COMMITTED = Path.of("docs/openapi.json");

    @Test
    void theCommittedDocumentIsTheServedOne() throws IOException {
        if (Boolean.getBoolean("openapi.refresh")) {
            Files.writeString(COMMITTED, SERVED.toPrettyString().replace("\r", "") + "\n");
        }
        assertThat(JSON.readTree(COMMITTED).equals(SERVED))
                .withFailMessage(
                        "The API's description has changed. If that is meant, refresh %s and commit it:%n"
                                + "./mvnw test -Dtest=OpenApiTest -Dopenapi.refresh",
                        COMMITTED)
                .isTrue();
    }

    @ParameterizedTest
    @MethodSource(EXAMPLES)
    void anExampleAndItsAnswerFitTheirSchemas(Example example) {
        JsonNode form = example.operation().at("/requestBody/content").get(example.mediaType());
        assertThat(faults(form.get("schema"), example.value())).isEmpty();
        assertAnswerFits(example, "");
    }

    @Test
    void optionalPartsOfAnswersFitTheirSchemas() {
        assertAnswerFits(example("simulation/pool-break.json"), "?events=true&frameEvery=1000");
        assertAnswerFits(example("pairs/game-frame.json"), "?detail=count&layerPairs=absent:*");
    }

    @Test
    void aFieldThatIsNotDescribedIsAFault() {
        Example example = example("overlap/two-boxes.json");
        var answer = (ObjectNode) JSON.readTree(send(example, "").asString());
        answer.withObject("normal").put("z", 0);
        assertThat(faults(answerSchema(example), answer))
                .singleElement()
                .asString()
                .contains("z");
    }

    @Test
    void anOptionalFileMayBeLeftBlankAsSwaggerUiLeavesIt() {
        Response response = Service.shared()
                .given()
                .multiPart("shapes", Path.of("examples/pairs/boxes.csv").toFile())
                .multiPart("against", "")
                .post("/v1/pairs");
        assertThat(response.jsonPath().getString("count"))
                .as(response::asString)
                .isEqualTo("1");
    }

    @Test
    void problemsFitTheirSchema() {
        JsonNode schema = SERVED.requiredAt("/components/responses/Invalid/content/application~1problem+json/schema");
        for (String body : List.of("{\"shapes\":[{\"type\":\"circle\"}]}", "x,y,radius\n1,2,wide\n")) {
            JsonNode problem =
                    JSON.readTree(Service.shared().post("/v1/pairs", body).asString());
            assertThat(problem.get("errors")).isNotEmpty();
            assertThat(faults(schema, problem)).isEmpty();
        }
    }

    @Test
    void everyFieldAndOptionIsDescribed() {
        Stream<JsonNode> described = Stream.of("schemas", "properties", "parameters")
                .flatMap(name -> SERVED.findValues(name).stream())
                .flatMap(JsonNode::valueStream);
        assertThat(described.filter(each -> !each.has("$ref"))).isNotEmpty().allMatch(each -> each.has("description"));
    }

    @Test
    void everyFileInARoutesFolderIsAnExample() throws IOException {
        List<Path> listed = ApiDescription.examples()
                .map(example -> Path.of("examples", example.file()))
                .toList();
        for (Path folder : listed.stream().map(Path::getParent).distinct().toList()) {
            try (Stream<Path> files = Files.list(folder)) {
                assertThat(files).as("the examples named in openapi.yaml").isSubsetOf(listed);
            }
        }
    }

    @ParameterizedTest
    @MethodSource(EXAMPLES)
    void everyListedFormOfAnswerIsGiven(Example example) {
        for (String type : example.operation().at("/responses/200/content").propertyNames()) {
            Response response = Service.shared()
                    .given()
                    .accept(type)
                    .body(example.body().getBytes(StandardCharsets.UTF_8))
                    .post(example.route() + (example.route().contains("simulation") ? "?steps=3" : ""));
            assertThat(response.statusCode()).as(response::asString).isEqualTo(200);
            assertThat(response.contentType()).startsWith(type);
        }
    }

    private static void assertAnswerFits(Example example, String query) {
        Response response = send(example, query);
        assertThat(response.statusCode()).as(response::asString).isEqualTo(200);
        assertThat(faults(answerSchema(example), JSON.readTree(response.asByteArray())))
                .isEmpty();
    }

    private static JsonNode answerSchema(Example example) {
        return example.operation().requiredAt("/responses/200/content/application~1json/schema");
    }

    private static Response send(Example example, String query) {
        return Service.shared()
                .given()
                .contentType(example.mediaType())
                .body(example.body().getBytes(StandardCharsets.UTF_8))
                .post(example.route() + query);
    }

    private static Example example(String file) {
        return ApiDescription.examples()
                .filter(example -> example.file().equals(file))
                .findFirst()
                .orElseThrow();
    }
}
