package dev.hitbox.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.hamcrest.Matchers.contains;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What games ask of rigid bodies: things that break, ledges, belts, and bodies that go on into other calls. */
class RigidGamesTest {
    private static final JsonMapper JSON = new JsonMapper();
    private static final String WORLD = "'solver':'rigid','dt':0.0166,'gravity':[0,-10],";
    private static final String FLOOR = "{'type':'aabb','x':-99,'y':-1,'width':198,'height':1}";

    private static String box(double x, double y) {
        return "'shape':{'type':'aabb','x':" + x + ",'y':" + y + ",'width':1,'height':1}";
    }

    private static JsonNode answer(String route, String json) {
        return JSON.readTree(Service.shared()
                .post("/v1/" + route, json.replace('\'', '"'))
                .then()
                .statusCode(200)
                .extract()
                .asString());
    }

    private static JsonNode step(String fields) {
        return answer("simulation/step", "{" + WORLD + fields + "}");
    }

    private static List<String> events(JsonNode answer) {
        return answer.get("events")
                .valueStream()
                .map(event -> event.get("kind").asString() + " " + event.get("a") + " " + event.get("b"))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 8, 30})
    void aBlowReachesTheFootOfAColumnWhole(int boxes) {
        String column =
                IntStream.range(0, boxes).mapToObj(i -> "{" + box(0, i) + "},").collect(Collectors.joining());
        JsonNode run = step("'steps':6,'events':true,'obstacles':[" + FLOOR + "],'bodies':[" + column + "{"
                + box(0, boxes + 0.2) + ",'mass':20,'velocity':[0,-10]}]");
        for (String kind : List.of("obstacle", "body")) {
            assertThat(run.get("events")
                            .valueStream()
                            .filter(event -> event.get("kind").asString().equals(kind)
                                    && event.get("a").intValue() == 0)
                            .mapToDouble(event -> event.get("impulse").doubleValue())
                            .sum())
                    .isCloseTo(20 * Math.sqrt(104), withinPercentage(2));
        }
    }

    @Test
    void aKinematicBrickBreaksAndWhatLayOnItFalls() {
        JsonNode run = step("'steps':60,'events':true,'bodies':[{" + box(0, 0) + ",'kinematic':true,'breakImpulse':5},{"
                + box(0, 1) + "},{" + "'shape':{'type':'circle','x':-9,'y':0.6,'radius':0.1},'velocity':[50,0]}]");
        assertThat(events(run)).containsExactly("body 0 2", "break 0 0");
        assertThat(run.at("/bodies/1/position/y").doubleValue()).isLessThan(-1);
    }

    @Test
    void aBrokenJointStaysBrokenAndItsBodiesCollideAgain() {
        String scene =
                "'steps':40,'events':true,'joints':[{'type':'weld','a':1,'b':0,'anchorB':[0,2],'breakForce':9}],'bodies':";
        JsonNode first = step(scene + "[{" + box(0, 0) + ",'kinematic':true},{" + box(0, 2) + "}]");
        assertThat(events(first)).containsExactly("jointBreak 1 0", "body 0 1");
        JsonNode second = step(scene + first.get("bodies"));
        assertThat(events(second)).isEmpty();
        assertThat(second.at("/bodies/1/brokenJoints").toString()).isEqualTo("[0]");
        assertThat(second.at("/bodies/1/position/y").doubleValue()).isCloseTo(1.5, within(0.01));
    }

    /** The ledge is flush with a wall on its left. */
    @ParameterizedTest
    @CsvSource({
        "2,   5, 0, -300, 3.5", // Falls on it at any speed.
        "2,   0, 0,    7, 0.5", // Jumps halfway through, and falls back.
        "2,   0, 0,    9, 3.5",
        "9, 2.2, -9,   0, 0.5", // Flies into its side.
        "0,   0, -5,   9, 3.5" // Jumps through it while pressing on the wall.
    })
    void aOneWayLedgeBlocksOnlyWhatComesDownOnIt(double x, double y, double vx, double vy, double endY) {
        JsonNode run = step("'steps':150,'friction':0,'oneWayLayers':['ledge'],'obstacles':[" + FLOOR
                + ",{'type':'aabb','x':-1,'y':0,'width':1,'height':9}"
                + ",{'type':'aabb','x':0,'y':2,'width':8,'height':1,'layer':'ledge'}],'bodies':[{"
                + box(x, y) + ",'velocity':[" + vx + "," + vy + "]}]");
        assertThat(run.at("/bodies/0/position/y").doubleValue()).isCloseTo(endY, within(0.01));
        assertThat(run.at("/bodies/0/position/x").doubleValue()).isGreaterThan(0.49);
    }

    /** The slope's tangent is 0.1. */
    @ParameterizedTest
    @CsvSource({"0.11,true", "0.09,false"})
    void rollingResistanceHoldsABallOnAGentlerSlope(double resistance, boolean holds) {
        JsonNode run = answer(
                "simulation/step?rollingResistance=" + resistance,
                "{'solver':'rigid','steps':60,'gravity':[1,-10],'obstacles':[" + FLOOR
                        + "],'bodies':[{'shape':{'type':'circle','x':0,'y':1,'radius':1},'velocity':[0.01,0]}]}");
        assertThat(run.get("atRest").booleanValue()).isEqualTo(holds);
    }

    @ParameterizedTest
    @ValueSource(strings = {"discrete", "continuous", "rigid"})
    void aVariantPutsTheCentroidAtItsPosition(String solver) {
        JsonNode body = answer(
                        "simulation/batch",
                        "{'solver':'" + solver + "','steps':0,'variants':[{'body':0,'position':[11,21]}],"
                                + "'bodies':[{'shape':{'type':'polygon','points':[[0,0],[3,0],[0,3]]}}]}")
                .at("/results/0/bodies/0");
        JsonNode hit = answer("raycast", "{'rays':[{'origin':[0,20.5],'direction':[1,0]}],'shapes':[" + body + "]}");
        assertThat(hit.at("/results/0/hits/0/distance").doubleValue()).isCloseTo(10, within(1e-9));
    }

    @Test
    void aBodyStandsForItsShapeInAnyOrderOfKeysUnlessItIsRemoved() {
        String turned = "'angleDegrees':45,'mass':2,'position':[5,0]," + box(0, 0);
        JsonNode hits = answer(
                        "raycast",
                        "{'all':true,'rays':[{'origin':[0,0],'direction':[1,0]}],'shapes':[{'removed':true," + turned
                                + "},{" + turned + "}]}")
                .at("/results/0/hits");
        assertThat(hits).hasSize(1);
        assertThat(hits.at("/0/index").intValue()).isEqualTo(1);
        assertThat(hits.at("/0/distance").doubleValue()).isCloseTo(5 - Math.sqrt(0.5), within(1e-9));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'joints':[{'type':'revolute','a':0}],'bodies':[{BOX}]                | /joints/0/anchorB
            'joints':[{'type':'distance','a':0,'length':2}],'bodies':[{BOX}]     | /joints/0/anchorB
            'joints':[{'type':'wheel','a':0,'anchorB':[9,9]}],'bodies':[{BOX}]   | /joints/0/axis
            'bodies':[{BOX,'brokenJoints':[0]}]                                  | /bodies/0/brokenJoints
            'bodies':[{BOX,'linearDamping':-1}]                                  | /bodies/0/linearDamping
            'bodies':[{BOX}],'oneWayLayers':['ledge']                            | /oneWayLayers
            """)
    void whatCannotBeMeantIsRefusedAtItsField(String fields, String pointer) {
        Service.shared()
                .post(
                        "/v1/simulation/step",
                        ("{'solver':'rigid'," + fields.replace("BOX", box(9, 9)) + "}").replace('\'', '"'))
                .then()
                .statusCode(400)
                .body("errors.pointer", contains(pointer));
    }

    /** The file is a request whose bodies are an answer of the first release: a pile at rest, and joints in motion. */
    @Test
    void bodiesThatAnEarlierReleaseSavedOpenWholeAndGoOn() throws IOException {
        String saved = Files.readString(Path.of("src/test/resources/saved/rigid-bodies.json"));
        JsonNode bodies = JSON.readTree(saved).get("bodies");
        assertThat(answer("simulation/step?steps=0", saved).get("bodies")).isEqualTo(bodies);
        JsonNode later = answer("simulation/step?steps=30", saved).get("bodies");
        for (int i = 0; i < bodies.size(); i++) {
            double moved = Math.abs(later.get(i).at("/position/y").doubleValue()
                    - bodies.get(i).at("/position/y").doubleValue());
            assertThat(moved).as("body %d", i).isBetween(i < 10 ? 0 : 0.01, i < 10 ? 1e-3 : 3);
        }
    }
}
