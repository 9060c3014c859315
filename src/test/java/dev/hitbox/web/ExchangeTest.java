package dev.hitbox.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.startsWith;

import io.restassured.builder.MultiPartSpecBuilder;
import io.restassured.response.Response;
import io.restassured.specification.RequestSpecification;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A request's way in and its answer's way out: forms, negotiation, and the limit on an answer's bytes. */
class ExchangeTest {
    private static final int MAX_ANSWER_BYTES = 12 << 20;
    private static final String WALL = "id,x,y,width,height\nwall,5,-5,1,10\n";
    private static final String BALL = "{\"type\":\"circle\",\"x\":0,\"y\":0,\"radius\":1}";

    private static final Service PREFIXED = Service.with(
            "hitbox.limits.answer-size=" + MAX_ANSWER_BYTES + "B",
            "server.servlet.context-path=/geo",
            "spring.mvc.servlet.path=/api",
            "server.request.header.forwarded.strategy=framework",
            "server.request.header.forwarded.use-prefix=true");

    @AfterAll
    static void stop() {
        PREFIXED.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /v1/raycast         | shapes    | {"rays":[{"origin":[0,0],"direction":[1,0]}]}                    | results[0].hits[0].id
            /v1/nearest         | shapes    | {"queries":[{"shape":BALL}]}                                     | results[0].hits[0].id
            /v1/move            | shapes    | {"moves":[{"shape":BALL,"delta":[9,0]}]}                         | results[0].hits[0].id
            /v1/pairs           | against   | {"shapes":[BALL],"clearance":5}                                  | pairs[0].idB
            /v1/simulation/step | obstacles | {"bodies":[{"shape":BALL,"velocity":[90,0]}],"events":true}      | events[0].idB
            """)
    void anyListOfShapesCanBeAFile(String route, String field, String request, String wall) {
        form(field, WALL)
                .multiPart("request", request.replace("BALL", BALL))
                .post(route)
                .then()
                .body(wall, equalTo("wall"));
    }

    @Test
    void theRequestPartsOptionsGovernTheFiles() {
        form("shapes", "name,x,y\nnear,0,0\nfar,9,9\n")
                .multiPart("queries", "queries.csv", "name,x,y\nq,8,8\n".getBytes(StandardCharsets.UTF_8))
                .multiPart("request", "{\"idColumn\":\"name\"}")
                .post("/v1/nearest")
                .then()
                .body("results.hits.id.flatten()", contains("far"));
    }

    @Test
    void aListIsNotGivenTwice() {
        form("shapes", WALL)
                .multiPart("request", "{\"shapes\":[]}")
                .post("/v1/pairs")
                .then()
                .statusCode(400)
                .body("errors.pointer", contains("/shapes"));
    }

    @Test
    void twoMapsShareTheirTilesets() {
        String map = "<map tilewidth='8' tileheight='8'><tileset firstgid='1' source='t.tsx'/>"
                + "<layer name='ground' width='1' height='1'><data encoding='csv'>1</data></layer></map>";
        form("shapes", map)
                .multiPart("against", "b.tmx", map.getBytes(StandardCharsets.UTF_8))
                .multiPart(
                        "file",
                        "t.tsx",
                        "<tileset tilewidth='8' tileheight='8' tilecount='1'/>".getBytes(StandardCharsets.UTF_8))
                .post("/v1/pairs?solidLayers=ground")
                .then()
                .body("count", equalTo(1));
    }

    @Test
    void aPartIsReadInItsCharset() {
        byte[] table = "id,x,y\nстена,0,0\n".getBytes(Charset.forName("windows-1251"));
        Service.shared()
                .given()
                .multiPart(new MultiPartSpecBuilder(table)
                        .controlName("file")
                        .fileName("plan.csv")
                        .mimeType("text/csv; Charset=windows-1251")
                        .build())
                .post("/v1/import")
                .then()
                .body("shapes.id", contains("стена"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            */*;q=0.1, text/*                 | text/csv
            text/*, */*;q=0.1                 | text/csv
            text/*;q=0, */*                   | application/json
            application/*;q=0, */*            | text/csv
            */*, image/svg+xml                | image/svg+xml
            text/html, */*;q=0.8              | application/json
            application/json;q=0.5, image/*   | image/svg+xml
            """)
    void theMostSpecificRangeGivesAFormatsQuality(String accept, String type) {
        Service.shared()
                .given()
                .header("Accept", accept)
                .body(WALL)
                .post("/v1/pairs")
                .then()
                .contentType(startsWith(type));
    }

    @Test
    void everyAcceptLineCounts() {
        Service.shared()
                .given()
                .header("Accept", "application/json;q=0.2")
                .header("Accept", "text/csv")
                .body(WALL)
                .post("/v1/pairs")
                .then()
                .contentType(startsWith("text/csv"));
    }

    @Test
    void anUnknownEncodingIsToldTheKnownOne() {
        Service.shared()
                .given()
                .header("Content-Encoding", "br")
                .body(WALL)
                .post("/v1/pairs")
                .then()
                .statusCode(415)
                .header("Accept-Encoding", "gzip");
    }

    @Test
    void theDescribedServerIsThePathThatTheCallerUsed() {
        PREFIXED.given().get("/geo/api/v3/api-docs").then().body("servers.url", contains("/geo/api"));
        PREFIXED.given()
                .header("X-Forwarded-Prefix", "/edge")
                .get("/geo/api/v3/api-docs")
                .then()
                .body("servers.url", contains("/edge/api"));
    }

    @Test
    void anAnswerPastTheLimitIsRefusedBeforeItsFirstByte() {
        frames(300_000, "json").then().statusCode(422).body("detail", containsString("hitbox.limits.answer-size"));
        String twins = "id,x,y\n" + ("i".repeat(20_000) + ",0,0\n").repeat(100);
        PREFIXED.post("/geo/api/v1/pairs?format=csv", twins).then().statusCode(422);
    }

    @Test
    void anAnswerTooLargeToBufferArrivesWhole() {
        byte[] answer = frames(499, "json").asByteArray();
        assertThat(answer.length).isBetween(9 << 20, MAX_ANSWER_BYTES);
        assertThat(ApiDescription.JSON.readTree(answer).get("frames")).hasSize(500);
    }

    @Test
    void aStreamEndsWithTheProblemOnceItPassesTheLimit() {
        List<String> lines = frames(300_000, "ndjson").asString().lines().toList();
        assertThat(lines).hasSizeBetween(500, 700);
        assertThat(lines.get(lines.size() - 2)).startsWith("{\"step\"").endsWith("}]}");
        assertThat(lines.get(lines.size() - 1)).contains("422", "hitbox.limits.answer-size");
    }

    private static Response frames(int steps, String format) {
        String shape = BALL.replace("}", ",\"data\":\"" + "d".repeat(20_000) + "\"}");
        return PREFIXED.post(
                "/geo/api/v1/simulation/step?frameEvery=1&steps=" + steps + "&format=" + format,
                "{\"bodies\":[{\"shape\":" + shape + "}]}");
    }

    private static RequestSpecification form(String part, String content) {
        return Service.shared().given().multiPart(part, "upload", content.getBytes(StandardCharsets.UTF_8));
    }
}
