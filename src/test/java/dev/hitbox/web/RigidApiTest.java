package dev.hitbox.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.startsWith;

import io.restassured.response.ValidatableResponse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

class RigidApiTest {
    private static final JsonMapper JSON = new JsonMapper();
    private static final String SHAPE = "'shape':{'type':'circle','x':0,'y':0,'radius':1}";
    private static final String TWO_BALLS = "'bodies':[{" + SHAPE + "},{" + SHAPE + "}]";

    private static ValidatableResponse post(String route, String json) {
        return Service.shared()
                .post("/v1/simulation/" + route, json.replace('\'', '"'))
                .then();
    }

    private static JsonNode answer(String route, JsonNode request) {
        return JSON.readTree(
                post(route, request.toString()).statusCode(200).extract().asString());
    }

    private static ObjectNode example(String name) throws IOException {
        return (ObjectNode) JSON.readTree(Files.readString(Path.of("examples", name + ".json")));
    }

    private static ObjectNode json(String text) {
        return (ObjectNode) JSON.readTree(text.replace('\'', '"'));
    }

    @Test
    void theCatapultTopplesTheTowerAndAllComesToRest() throws IOException {
        ObjectNode request = example("simulation/catapult");
        JsonNode shot = answer("step", request);
        assertThat(shot.get("atRest").booleanValue()).isTrue();
        assertThat(shot.at("/bodies/14/position/y").doubleValue()).isGreaterThan(-4);

        assertThat(shot.get("events")
                        .valueStream()
                        .filter(event -> event.get("kind").asString().equals("break")))
                .extracting(event -> event.get("idA").asString())
                .containsExactly("glass", "pig above");
        request.withObject("/joints/0").put("motorDegreesPerSecond", 0);
        JsonNode unfired = answer("step", request);
        assertThat(unfired.get("atRest").booleanValue()).isTrue();
        assertThat(unfired.at("/bodies/14/position/y").doubleValue()).isCloseTo(-7.5, within(0.02));
    }

    @Test
    void thePuttSkipsTheHoleAndDropsOnItsWayBack() throws IOException {
        JsonNode putt = answer("step", example("simulation/putt"));
        assertThat(putt.get("events").valueStream().filter(event -> event.has("idB")))
                .extracting(event ->
                        event.get("kind").asString() + " " + event.get("idB").asString())
                .containsExactly(
                        "enter sand",
                        "leave sand",
                        "enter hole",
                        "leave hole",
                        "body bumper",
                        "body windmill",
                        "enter hole",
                        "zoneSink hole");
        assertThat(putt.at("/bodies/0/removed").booleanValue()).isTrue();
        assertThat(putt.get("atRest").booleanValue()).isTrue();
    }

    /** The tension is m g (3 cos θ − 2 cos θ₀), which reaches the rope's 600 at x = −3.5. */
    @Test
    void theWreckingBallSnapsItsRopeOnTheWayDown() throws IOException {
        JsonNode run = answer("step?steps=80", example("simulation/pyramid"));
        assertThat(run.at("/events/0/kind").asString()).isEqualTo("jointBreak");
        assertThat(run.at("/events/0/point/x").doubleValue()).isCloseTo(-3.5, within(0.2));
        assertThat(run.at("/events/1/b").intValue()).isEqualTo(28);
        assertThat(run.at("/bodies/28/brokenJoints").toString()).isEqualTo("[0]");
    }

    @Test
    void theCarSagsTheBridgeAndCrossesIt() throws IOException {
        JsonNode drive = answer("step?frameEvery=150", example("simulation/bridge"));
        assertThat(drive.at("/frames/1/bodies/0/position/y").doubleValue()).isBetween(-0.4, 0.5);
        assertThat(drive.at("/bodies/0/position/x").doubleValue()).isGreaterThan(12);
        assertThat(drive.at("/bodies/0/position/y").doubleValue()).isCloseTo(-0.83, within(0.02));
        assertThat(drive.has("warnings")).isFalse();
    }

    /** Boxes given by their corners come back by their size, which rounds. */
    @Test
    void aRunResumesBitForBitThroughJson() throws IOException {
        ObjectNode request = example("simulation/bridge").put("steps", 40);
        request.withArray("bodies")
                .add(
                        json(
                                "{'shape':{'type':'aabb','minX':-0.7,'minY':-1.3,'maxX':0.1,'maxY':-0.3},'degreesPerSecond':77,'mass':1e20}"))
                .add(
                        json(
                                "{'shape':{'type':'compound','x':3,'y':-1,'angleDegrees':20,'parts':[{'type':'aabb','minX':-0.7,"
                                        + "'minY':-0.3,'maxX':0.1,'maxY':0.1},{'type':'circle','x':-0.0,'y':0,'radius':0.3}]},'restitution':0.5,'friction':0.1}"));
        JsonNode whole = answer("step", request).get("bodies");
        request.put("steps", 4);
        for (int call = 0; call < 10; call++) {
            request.set("bodies", answer("step", request).get("bodies"));
        }
        assertThat(request.get("bodies")).isEqualTo(whole);
        assertThat(whole.get(0).get("shape"))
                .isEqualTo(example("simulation/bridge").at("/bodies/0/shape"));
    }

    @Test
    void aStreamEndsInTheAnswerAndItsFramesTurn() {
        String request = "{'solver':'rigid','steps':2,'dt':0.5,'bodies':[{" + SHAPE + ",'degreesPerSecond':500}]}";
        List<String> lines =
                post("step?format=ndjson", request).extract().asString().lines().toList();
        assertThat(json(lines.get(2)).at("/bodies/0/angleDegrees").doubleValue())
                .isCloseTo(500, within(1e-9));
        assertThat(lines.get(3))
                .isEqualTo(post("step", request).extract().asString().strip());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'type':'hinge','a':0                                      | type
            'type':'weld'                                             | a
            'type':'weld','a':2                                       | a
            'type':'weld','a':0,'b':2                                 | b
            'type':'weld','a':1,'b':1                                 | b
            'type':'weld','a':0,'b':-1                                | b
            'a':0,'hertz':2,'type':'weld'                             | hertz
            'type':'revolute','a':0,'axis':[1,0]                      | axis
            'type':'revolute','a':0,'lower':0                         | lower
            'type':'revolute','a':0,'lowerDegrees':9,'upperDegrees':0 | lowerDegrees
            'type':'revolute','a':0,'motorDegreesPerSecond':9         | maxMotorTorque
            'type':'revolute','a':0,'maxMotorTorque':-1               | maxMotorTorque
            'type':'distance','a':0                                   | length
            'type':'distance','a':0,'maxLength':1,'hertz':1           | length
            'type':'distance','a':0,'length':1,'dampingRatio':1       | hertz
            'type':'distance','a':0,'length':2,'maxLength':1          | maxLength
            'type':'prismatic','a':0                                  | axis
            'type':'prismatic','a':0,'axis':[0,0]                     | axis
            """)
    void aBadJointIsRefusedAtItsField(String joint, String field) {
        post("step", "{'solver':'rigid'," + TWO_BALLS + ",'joints':[{" + joint + "}]}")
                .statusCode(400)
                .body("errors.pointer", contains("/joints/0/" + field));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'shape':{'type':'segment','x1':0,'y1':0,'x2':1,'y2':1}               | shape
            'shape':{'type':'compound','parts':[]}                               | shape
            'shape':{'type':'circle','x':0,'y':0,'radius':9}                     | shape
            SHAPE,'friction':-1                                                  | friction
            SHAPE,'kinematic':1                                                  | kinematic
            SHAPE,'warmStart':{'checksum':'x'}                                   | warmStart/checksum
            SHAPE,'warmStart':{'checksum':'0123456789abcdef','contacts':[[1,2]]} | warmStart/contacts/0
            """)
    void aBadBodyIsRefusedAtItsField(String body, String field) {
        post(
                        "step",
                        "{'solver':'rigid','bounds':{'minX':-5,'minY':-5,'maxX':5,'maxY':5},'bodies':[{"
                                + body.replace("SHAPE", SHAPE) + "}]}")
                .statusCode(400)
                .body("errors.pointer", contains("/bodies/0/" + field));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'bodies':[{SHAPE,'angleDegrees':0}]                       | /bodies/0/angleDegrees
            'bodies':[{SHAPE},{SHAPE,'kinematic':true}]               | /bodies/1/kinematic
            'bodies':[{SHAPE}],'friction':0.5                         | /friction
            'bodies':[{SHAPE}],'joints':[{'type':'weld','a':0}]       | /joints
            'bodies':[{SHAPE}],'zones':[{SHAPE}],'solver':'continuous' | /zones
            """)
    void theOtherSolversRefuseItsFieldsAndNameIt(String fields, String pointer) {
        post("step", "{" + fields.replace("SHAPE", SHAPE) + "}")
                .statusCode(400)
                .body("errors.pointer", contains(pointer))
                .body("detail", containsString("rigid"));
    }

    @Test
    void forcesThatWereNeverGivenOutAreIgnored() {
        String body = "{'solver':'rigid','gravity':[0,1],'bounds':{'minX':-5,'minY':-5,'maxX':5,'maxY':1},'bodies':[{"
                + SHAPE;
        String forged = ",'warmStart':{'checksum':'0123456789abcdef','contacts':[[4,3,1e300,0,0]],'joints':[[7,1]]}";
        assertThat(answer("step", json(body + forged + "}]}"))).isEqualTo(answer("step", json(body + "}]}")));
    }

    @Test
    void anchorsThatStartApartAreWarnedOf() {
        post("step", "{'solver':'rigid'," + TWO_BALLS + ",'joints':[{'type':'revolute','a':0,'anchorB':[3,4]}]}")
                .body("warnings", contains(startsWith("The anchors of /joints/0 start 5 apart")));
    }

    @Test
    void aBallThatGainsSpeedWithoutEndIsRefused() {
        post(
                        "step",
                        "{'solver':'rigid','steps':999,'bounds':{'minX':-5,'minY':-5,'maxX':5,'maxY':5},'bodies':[{"
                                + SHAPE + ",'velocity':[9,2],'restitution':3}]}")
                .statusCode(422)
                .body("detail", containsString("/bodies/0"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"textbook", "discrete", "continuous", "rigid"})
    void eachResultOfABatchIsThatOfItsOwnCall(String solver) throws IOException {
        ObjectNode step = example("simulation/pool-break")
                .put("solver", solver)
                .put("steps", 30)
                .put("frameEvery", 20);
        ObjectNode batch = step.deepCopy();
        for (int i = 0; i < 5; i++) {
            ObjectNode variant = json("{'body':" + i % 2 + ",'velocity':[" + 200 * i + ",7]}");
            batch.withArray("variants")
                    .add(solver.equals("rigid") && i > 2 ? variant.put("degreesPerSecond", 900) : variant);
        }
        JsonNode results = answer("batch", batch).get("results");
        assertThat(results).hasSize(5).doesNotHaveDuplicates();
        for (int i = 0; i < 5; i++) {
            ObjectNode single = step.deepCopy();
            var variant = (ObjectNode) batch.get("variants").get(i);
            single.withObject("/bodies/" + variant.remove("body")).setAll(variant);
            assertThat(results.get(i)).isEqualTo(answer("step", single));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'body':2,'velocity':[1,0]}                      | 400 | /variants/1/body
            {'body':0}                                       | 400 | /variants/1/velocity
            {'body':0,'velocity':[1,0],'degreesPerSecond':1} | 400 | /variants/1/degreesPerSecond
            {'body':0,'velocity':[1e15,0]}                   | 422 | /variants/1
            """)
    void aBadVariantIsNamed(String variant, int status, String place) {
        post("batch", "{" + TWO_BALLS + ",'dt':2,'variants':[{'body':0,'velocity':[1,0]}," + variant + "]}")
                .statusCode(status)
                .body("detail", startsWith(place));
    }
}
