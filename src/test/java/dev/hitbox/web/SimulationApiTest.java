package dev.hitbox.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.restassured.response.Response;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

class SimulationApiTest {
    static final String PATH = "/v1/simulation/step";
    static final String BALL =
            "{\"shape\": {\"type\": \"circle\", \"x\": 0, \"y\": 0, \"radius\": 1}, \"velocity\": [1, 0]}";

    private static final JsonMapper JSON = new JsonMapper();

    private static ObjectNode example(String name) {
        return (ObjectNode) JSON.readTree(Path.of("examples/simulation", name + ".json"));
    }

    private static JsonNode answer(JsonNode request) {
        Response response = Service.shared().post(PATH, request.toString());
        assertThat(response.statusCode()).as(response.asString()).isEqualTo(200);
        return JSON.readTree(response.asString());
    }

    private static List<JsonNode> events(JsonNode answer, String kind) {
        return answer.get("events")
                .valueStream()
                .filter(event -> event.get("kind").asString().equals(kind))
                .toList();
    }

    @Test
    void playsABreakUntilRestAndTellsWhatHappened() {
        JsonNode answer = answer(example("pool-break"));
        assertThat(answer.get("atRest").asBoolean()).isTrue();
        assertThat(answer.get("steps").asInt()).isLessThan(3000);
        assertThat(answer.at("/events/0/idA").asString()).isEqualTo("cue");
        assertThat(answer.at("/events/0/idB").asString()).isEqualTo("1");
        assertThat(answer.get("events").size()).isBetween(30, 500);
        List<String> pocketed = answer.get("bodies")
                .valueStream()
                .filter(body -> body.has("removed"))
                .map(body -> body.at("/shape/id").asString())
                .toList();
        assertThat(events(answer, "sink"))
                .isNotEmpty()
                .map(event -> event.get("idA").asString())
                .containsExactlyInAnyOrderElementsOf(pocketed);
    }

    @Test
    void theBulletBouncesOffThePaneAndTheWire() {
        assertThat(events(answer(example("bullet")), "obstacle"))
                .map(event -> event.get("idB").asString())
                .containsExactly("pane", "wire", "pane");
    }

    @Test
    void theBoxSlidesOverEverySeam() {
        JsonNode answer = answer(example("sliding-box"));
        assertThat(answer.get("events")).isEmpty();
        assertThat(answer.at("/bodies/0/shape/x").asDouble()).isCloseTo(6, within(1e-12));
        assertThat(answer.at("/bodies/0/shape/y").asDouble()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"pile", "stack"})
    void comesToRest(String name) {
        assertThat(answer(example(name)).get("atRest").asBoolean()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"gas", "bouncing-balls"})
    void keepsItsEnergy(String name) {
        double before =
                answer(example(name).put("steps", 0)).at("/stats/kineticEnergy").asDouble();
        JsonNode stats = answer(example(name)).get("stats");
        assertThat(stats.get("collisions").asInt()).isGreaterThan(10);
        assertThat(stats.get("kineticEnergy").asDouble() / before).isCloseTo(1, within(1e-9));
    }

    @ParameterizedTest
    @ValueSource(strings = {"textbook", "discrete", "continuous"})
    void resumesBitForBit(String solver) {
        ObjectNode request = example("gas")
                .put("solver", solver)
                .put("restitution", 0.6)
                .put("dt", 0.1)
                .put("deceleration", 0.2);
        request.set("gravity", JSON.readTree("[-0.0, -9.8]"));
        request.set("sinks", JSON.readTree("[{\"type\": \"circle\", \"x\": 14, \"y\": 0, \"radius\": 2}]"));
        request.set("obstacles", JSON.readTree("[{\"type\": \"polyline\", \"points\": [[1, 5], [4, 3], [9, 4]]}]"));
        JsonNode atOnce = answer(request.put("steps", 25)).get("bodies");
        request.put("steps", 1);
        for (int step = 0; step < 25; step++) {
            request.set("bodies", answer(request).get("bodies"));
        }
        assertThat(request.get("bodies").toString()).contains("removed").isEqualTo(atOnce.toString());
    }

    @ParameterizedTest
    @ValueSource(strings = {"textbook", "discrete", "continuous"})
    void layersDecideWhatMeetsButWallsStopEverything(String solver) {
        JsonNode answer = answer(JSON.readTree("""
                {"bodies": [{"shape": {"type": "circle", "x": 1, "y": 5, "r": 1, "layer": "ghost"}, "velocity": [10, 0]},
                            {"shape": {"type": "circle", "x": 4, "y": 5, "r": 1}}],
                 "obstacles": [{"type": "segment", "x1": 7, "y1": 0, "x2": 7, "y2": 9}],
                 "sinks": [{"type": "circle", "x": 9, "y": 5, "r": 1}],
                 "bounds": {"minX": 0, "minY": 0, "maxX": 12, "maxY": 9},
                 "layerPairs": [["default", "default"], ["typo", "ghost"]], "steps": 25, "events": true, "solver": "%s"}
                """.formatted(solver)));
        assertThat(answer.get("events")).hasSize(1);
        assertThat(events(answer, "wall").get(0).get("b").asInt()).isEqualTo(1);
        assertThat(answer.get("warnings").toString()).contains("typo");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "dt": 0                                                   | 400 | /dt
            "restitution": 1.5                                        | 400 | /restitution
            "frameEvery": 0                                           | 400 | /frameEvery
            "steps": 1.5                                              | 400 | /steps
            "bounds": {"minX": 9, "minY": 0, "maxX": 0, "maxY": 9}    | 400 | /bounds
            "bounds": {"minX": 0, "minY": 0, "maxX": 1, "maxY": 9}    | 400 | /bodies/0/shape
            "steps": 1000001                                          | 413 | hitbox.limits.steps
            "dt": 1e15, "steps": 2                                    | 422 | position of /bodies/0
            "gravity": [0, 1e15], "dt": 0.9, "deceleration": 0, "steps": 2 | 422 | /bodies/0
            """)
    void refusesOptionsByName(String options, int status, String mention) {
        Response response = Service.shared().post(PATH, "{\"bodies\": [" + BALL + "], " + options + "}");
        assertThat(response.statusCode()).isEqualTo(status);
        assertThat(response.asString()).contains(mention);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"type": "point", "x": 0, "y": 0}                                   | 400 | area
            {"type": "polygon", "points": [[0, 0], [4, 0], [1, 1], [0, 4]]}     | 400 | convex
            {"type": "circle", "x": 0, "y": 0, "r": 1}, "mass": 0               | 400 | /bodies/0/mass
            {"type": "aabb", "x": 0, "y": 0, "w": 1e-9, "h": 1}, "velocity": [1e14, 0] | 422 | rounding
            """)
    void refusesBodiesByName(String shape, int status, String mention) {
        Response response = Service.shared().post(PATH, "{\"bodies\": [{\"shape\": " + shape + "}]}");
        assertThat(response.statusCode()).isEqualTo(status);
        assertThat(response.asString()).contains(mention);
    }

    @Test
    void refusesTooManyFramesBeforeComputingThem() {
        Response response = Service.shared()
                .post(PATH + "?steps=1000000&frameEvery=1", example("gas").toString());
        assertThat(response.statusCode()).isEqualTo(422);
        assertThat(response.asString()).contains("frame vertices", "ndjson");
    }
}
