package dev.hitbox.web;

import static org.hamcrest.Matchers.closeTo;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.hasKey;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.stringContainsInOrder;

import dev.hitbox.geometry.Vec;
import io.restassured.response.ValidatableResponse;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Timed paths, and the options of moves, as a caller meets them. */
class MotionApiTest {
    private static final String BOX = "{'type':'aabb','x':0,'y':0,'width':1,'height':1}";
    private static final String RUNNER = "{'shape':{'type':'circle','id':'cart','layer':'cart','x':0,'y':0,'radius':1},"
            + "'path':[{'time':0,'x':-4,'y':0},{'time':8,'x':4,'y':0}]}";

    private static final String ARRIVED = "{'shape':{'type':'circle','x':0,'y':0,'radius':1},"
            + "'path':[{'time':0,'x':0,'y':9},{'time':1,'x':0,'y':0}]}";

    private static ValidatableResponse post(String route, String json) {
        return Service.shared().post("/v1/" + route, json.replace('\'', '"')).then();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            [{'time':1,'x':0,'y':0},{'time':1,'x':1,'y':0}] | /movers/0/path/1/time
            [{'time':1,'x':0,'y':0},{'time':0,'x':1,'y':0}] | /movers/0/path/1/time
            [{'time':1,'x':0}]                              | /movers/0/path/0/y
            [{'time':1,'x':0,'y':0,'angle':3}]              | /movers/0/path/0/angle
            []                                              | /movers/0/path
            """)
    void aBadPathIsRefusedAtItsPlace(String path, String pointer) {
        post("paths", "{'movers':[{'shape':" + BOX + ",'path':" + path + "}]}")
                .statusCode(400)
                .body("errors.pointer", contains(pointer));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'up':[0,0]}                      | /character/up
            {'stepHeight':1}                  | /character/up
            {'up':[0,1],'maxSlopeDegrees':91} | /character/maxSlopeDegrees
            {'up':[0,1],'snapDistance':-1}    | /character/snapDistance
            """)
    void aBadCharacterIsRefusedAtItsPlace(String character, String pointer) {
        post("move", "{'shapes':[],'moves':[],'character':" + character + "}")
                .statusCode(400)
                .body("errors.pointer", contains(pointer));
    }

    @Test
    void obstaclesMayBeAFileAndOptionsInTheQueryString() {
        Service.shared()
                .given()
                .multiPart("obstacles", "posts.csv", "id,x,y,radius\npost,0,0,0.5\n".getBytes(StandardCharsets.UTF_8))
                .multiPart("request", ("{'movers':[" + RUNNER + "]}").replace('\'', '"'))
                .post("/v1/paths?clearance=0.5")
                .then()
                .body("conflicts.idA", contains("cart"))
                .body("conflicts.idB", contains("post"))
                .body("conflicts.kind", contains("obstacle"))
                .body("conflicts.start", contains(2))
                .body("conflicts.end", contains(6))
                .body("conflicts.point.x", contains(-1));
    }

    @Test
    void layersChooseWhoMeets() {
        String request = "{'movers':[" + RUNNER + "," + RUNNER + "],'obstacles':[" + BOX + "]}";
        post("paths", request).body("conflicts.kind", contains("mover", "obstacle", "obstacle"));
        post("paths?layerPairs=cart:default", request).body("conflicts.kind", contains("obstacle", "obstacle"));
        post("paths?layerPairs=cart:Cart", request)
                .body("conflicts", empty())
                .body("warnings", contains(containsString("Cart")));
    }

    /** An arm that points along -x, and sweeps over a post at +x only if it turns the long way. */
    private static String arm(double fromDegrees, double toDegrees) {
        return "{'shape':{'type':'aabb','x':0,'y':0,'width':5,'height':0.1},'path':[{'time':0,'x':0,'y':50,"
                + "'angleDegrees':" + fromDegrees + "},{'time':8,'x':0,'y':50,'angleDegrees':" + toDegrees + "}]}";
    }

    private static String schedule(String... movers) {
        return "{'movers':[" + String.join(",", movers) + "],'obstacles':[{'type':'circle','x':3,'y':50,'radius':1}]}";
    }

    @Test
    void aHeadingThatMayWrapNeedsTurns() {
        post("paths", schedule(arm(170, -170)))
                .statusCode(400)
                .body("errors.pointer", contains("/movers/0/path/1/angleDegrees"))
                .body("detail", stringContainsInOrder("turns=shortest", "turns=literal"))
                .body("detail", not(containsString("idle")));
        post("paths", schedule(arm(350, 10))).statusCode(400);
        post("paths?turns=shortest", schedule(arm(170, -170))).body("conflicts", empty());
        post("paths?turns=shortest", schedule(arm(170, 910))).body("conflicts", empty());
        post("paths?turns=literal", schedule(arm(170, -170))).body("conflicts", hasSize(1));
        post("paths", schedule(arm(170, 910))).body("conflicts", hasSize(2)).body("$", not(hasKey("warnings")));
        post("paths", schedule(RUNNER.replace("'x':4,", "'x':4,'angleDegrees':350,")))
                .statusCode(200);
    }

    @Test
    void aMoverThatWouldBeInTheWayIfParkedNeedsIdle() {
        post("paths", schedule(RUNNER, ARRIVED))
                .statusCode(400)
                .body("detail", stringContainsInOrder("Movers 0 and 1", "idle=parked", "idle=absent"));
        post("paths?idle=absent", schedule(RUNNER, ARRIVED)).body("conflicts", empty());
        post("paths?idle=parked", schedule(RUNNER, ARRIVED))
                .body("conflicts.start", contains(2))
                .body("conflicts.end", contains(6));
        post("paths?idle=parked&format=svg", schedule(RUNNER, ARRIVED)).statusCode(200);
        String own = ARRIVED.replace("'path'", "'idle':'parked','path'");
        post("paths", schedule(RUNNER, own)).body("conflicts", hasSize(1));
        post("paths?idle=absent", schedule(RUNNER, own)).body("conflicts", hasSize(1));
        post("paths", schedule(own.replace("parked", "gone"))).body("errors.pointer", contains("/movers/0/idle"));
        post("paths?layerPairs=same", schedule(RUNNER, ARRIVED)).body("conflicts", empty());
    }

    @Test
    void oneRefusalAsksForBothTurnsAndIdle() {
        String both = schedule(RUNNER, ARRIVED, arm(170, -170));
        post("paths", both)
                .statusCode(400)
                .body("detail", stringContainsInOrder("turns=shortest", "turns=literal", "idle=parked", "idle=absent"));
        post("paths?turns=shortest&idle=absent", both).body("conflicts", empty());
    }

    @Test
    void aBillionDegreesBesideAPostAreRefusedBeforehand() {
        post("paths", schedule(arm(0, 1e9))).statusCode(422).body("detail", containsString("would take longer"));
        post("paths", schedule(arm(0, 1e9).replace("'y':50", "'y':90"))).body("conflicts", empty());
    }

    @Test
    void aMoverMeetsItsOwnGroupAndWhatHasNone() {
        String walls = "[{'type':'aabb','x':2,'y':-1,'width':1,'height':3,'group':'upper'},"
                + "{'type':'aabb','x':4,'y':-1,'width':1,'height':3,'group':'lower'},"
                + "{'type':'aabb','x':6,'y':-1,'width':1,'height':3}]";
        List<String> boxes = Stream.of(",'group':'lower'}", ",'group':'attic'}", "}")
                .map(group -> "{'shape':" + BOX.replace("}", group))
                .toList();
        String moves = boxes.stream().map(box -> box + ",'delta':[9,0]}").collect(Collectors.joining(","));
        post("move", "{'shapes':" + walls + ",'moves':[" + moves + "]}").body("results.delta.x", contains(3, 5, 1));
        String movers = boxes.stream()
                .map(box -> box + ",'path':[{'time':0,'x':0,'y':0},{'time':9,'x':9,'y':0}]}")
                .collect(Collectors.joining(","));
        post("paths", "{'obstacles':" + walls + ",'movers':[" + movers + "]}")
                .body("conflicts.findAll { it.kind == 'mover' }.collect { '' + it.a + it.b }", contains("02", "12"))
                .body(
                        "conflicts.findAll { it.kind == 'obstacle' }.collect { '' + it.a + it.b }",
                        contains("01", "02", "12", "20", "21", "22"));
    }

    @Test
    void triggersAreSeenWhateverTheLayersAndOnlyOnThePathTaken() {
        String coins = IntStream.of(0, 3, 7)
                .mapToObj(x -> "{'type':'circle','layer':'coin','x':" + x + ",'y':0.5,'radius':0.5}")
                .collect(Collectors.joining(","));
        post(
                        "move",
                        "{'shapes':[" + coins + ",{'type':'aabb','layer':'wall','x':5,'y':0,'width':1,'height':1}],"
                                + "'moves':[{'shape':" + BOX
                                + ",'delta':[10,0],'layers':['wall'],'triggerLayers':['coin']},"
                                + "{'shape':" + BOX + ",'delta':[1.5,0],'triggerLayers':['coin']},"
                                + "{'shape':" + BOX + ",'delta':[1,0],'layers':['wall']}]}")
                .body("results[0].delta.x", equalTo(4))
                .body("results[0].startedInside", empty())
                .body("results[0].crossed.index", contains(1))
                .body("results[0].crossed.fraction", contains(closeTo(0.15, 1e-12)))
                .body("results[1].crossed", empty())
                .body("results[2].keySet()", contains("shape", "delta", "startedInside", "stuck", "hits"));
    }

    @Test
    void passNamesWhatItStartsInAndThePartsThatItEnters() {
        post(
                        "move?response=pass",
                        "{'shapes':[" + BOX + ",{'type':'compound','x':4,'parts':[{'type':'point','x':0,'y':9}," + BOX
                                + "]}],'moves':[{'shape':{'type':'compound','parts':[" + BOX + "]},'delta':[6,0]}]}")
                .body("results[0].delta.x", equalTo(6))
                .body("results[0].startedInside", contains(0))
                .body("results[0].hits.index", contains(1))
                .body("results[0].hits.part", contains(1))
                .body("results[0].hits.fraction", contains(0.5));
    }

    @Test
    void aConcaveMoverTakesAPostIntoItsNotch() {
        post(
                        "move",
                        "{'shapes':[{'type':'aabb','x':1,'y':-9,'width':1,'height':7}],'moves':[{'shape':{'type':"
                                + "'polygon','points':[[0,0],[1,0],[1,2],[2,2],[2,0],[3,0],[3,3],[0,3]]},"
                                + "'delta':[0,-8]}]}")
                .body("results[0].delta.y", equalTo(-4))
                .body("results[0].hits[0]", not(hasKey("part")));
    }

    @Test
    void aSlideGoesOnThroughABowlAndSaysSoIfItRunsOutOfHits() {
        slideThroughABowl(90)
                .body("results[0].hits.size()", greaterThan(50))
                .body("results[0]", not(hasKey("truncated")));
        slideThroughABowl(3000).body("results[0].hits", hasSize(1024)).body("results[0].truncated", equalTo(true));
    }

    private static ValidatableResponse slideThroughABowl(int sides) {
        String bowl = IntStream.rangeClosed(0, sides)
                .mapToObj(i -> Vec.atDegrees(90.0 * i / sides - 90).times(50))
                .map(at -> "[" + at.x() + "," + at.y() + "]")
                .collect(Collectors.joining(","));
        return post(
                "move",
                "{'shapes':[{'type':'polyline','points':[" + bowl
                        + "]}],'moves':[{'shape':{'type':'circle','x':0,'y':-48,'radius':1},'delta':[90,0]}]}");
    }
}
