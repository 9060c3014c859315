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

import dev.hitbox.geometry.Vec;
import io.restassured.response.ValidatableResponse;
import java.nio.charset.StandardCharsets;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Timed paths, and the options of moves, as a caller meets them. */
class MotionApiTest {
    private static final String BOX = "{'type':'aabb','x':0,'y':0,'width':1,'height':1}";
    private static final String RUNNER = "{'shape':{'type':'circle','id':'cart','layer':'cart','x':0,'y':0,'radius':1},"
            + "'path':[{'time':0,'x':-4,'y':0},{'time':8,'x':4,'y':0}]}";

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

    @Test
    void aWrappedHeadingAndAPointAgainstALineDrawWarnings() {
        post(
                        "paths",
                        "{'movers':[{'shape':{'type':'point','x':1,'y':0},'path':[{'time':0,'x':0,'y':0,"
                                + "'angleDegrees':170},{'time':1,'x':0,'y':0,'angleDegrees':-170}]}],"
                                + "'obstacles':[{'type':'segment','x1':0,'y1':0,'x2':2,'y2':0}]}")
                .body("warnings", contains(containsString("/movers/0/path/1"), containsString("radius")));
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
