package dev.hitbox.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.restassured.RestAssured;
import io.restassured.config.DecoderConfig;
import io.restassured.response.Response;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The options of pairs, and the suppress and separate routes, over HTTP. */
class PairsApiTest {
    private static final String BOXES = """
            id,layer,group,x,y,w,h,score
            =a,car,g,0,0,4,2,0.5
            b,car,g,1,0,4,2,0.9
            c,dog,g,0,0,4,2,0.7
            d,car,g,5,0,1,2,0.1
            """;

    @Test
    void fieldsAreTheOnlyColumnsAndKeepTheirOrder() {
        assertThat(post(
                                "pairs?layerPairs=same&touching=include&format=csv&fields=group,Layer_B,a,coverageA,normal,region",
                                BOXES)
                        .asString())
                .isEqualTo("""
                        a,b,idA,idB,group,layerB,coverageA,normalX,normalY,region
                        0,1,'=a,b,g,car,0.75,0,1,"POLYGON ((1 2, 4 2, 4 0, 1 0, 1 2))"
                        1,3,b,d,g,car,0,1,0,POLYGON EMPTY
                        """);
    }

    @Test
    void aRegionOfSeveralPartsIsACompoundThatCanBeSentBack() {
        String request = """
                {"fields": ["region"], "shapes": [{"type": "aabb", "x": 0, "y": 2, "w": 5, "h": 1},
                  {"type": "polygon", "points": [[0,0],[5,0],[5,4],[4,4],[4,1],[1,1],[1,4],[0,4]]}]}""";
        Map<String, Object> region = post("pairs", request).path("pairs[0].region");
        assertThat(region).containsEntry("type", "compound");
        Response same = Service.shared()
                .given()
                .contentType("application/json")
                .body(Map.of("a", region, "b", region))
                .post("/v1/overlap");
        assertThat(same.<Integer>path("area")).isEqualTo(2);
        assertThat(post("pairs?format=csv", request).asString()).contains("MULTIPOLYGON (((");
        assertThat(post("pairs?format=svg", request).asString()).contains("Hatched: shared.");
    }

    @Test
    void manyGroupsOfBoxesGiveEveryPairInAnAnswerOfStatedLength() {
        var file = new StringBuilder("image,x,y,w,h\n");
        var expected = new StringBuilder("a,b,idA,idB,iou\n");
        for (int image = 0; image < 20_000; image++) {
            file.append(image + ",0.5,0,4,2\n" + image + ",1.5,0,4,2\n" + image + ",9,9,1,1\n");
            expected.append(3 * image + "," + (3 * image + 1) + ",,,0.6\n");
        }
        Response answer = Service.shared()
                .given()
                .config(RestAssured.config()
                        .decoderConfig(DecoderConfig.decoderConfig().noContentDecoders()))
                .body(file.toString())
                .post("/v1/pairs?groupColumn=image&fields=iou&format=csv");
        assertThat(answer.asString()).isEqualTo(expected.toString());
        assertThat(answer.header("Content-Length")).isEqualTo(Integer.toString(expected.length()));
    }

    @Test
    void anAreaOfExactlyTheThresholdIsKept() {
        assertThat(post("pairs?minArea=6&format=csv", BOXES).asString()).hasLineCount(4);
        assertThat(post("pairs?minArea=6.001&format=csv", BOXES).asString()).hasLineCount(2);
    }

    @Test
    void shapesTakeThePlaceOfPairs() {
        assertThat(post("pairs?detail=shapes&format=csv", BOXES).asString()).isEqualTo("""
                index,id,count,inside,cluster
                0,'=a,2,true,0
                1,b,2,false,0
                2,c,2,true,0
                3,d,0,false,3
                """);
    }

    @Test
    void suppressionKeepsTheBestOfEachLayer() {
        assertThat(post("suppress?minIou=0.6&layerPairs=same", BOXES).asString())
                .isEqualTo("{\"kept\":[1,2,3],\"suppressed\":[{\"index\":0,\"by\":1,\"iou\":0.6}]}\n");
        assertThat(post("suppress?minIou=0.6&format=svg", BOXES).asString())
                .contains("2 shapes kept, 2 duplicates suppressed");
    }

    @Test
    void separatedShapesKeepTheirTagsAndMeetNoMore() {
        Response answer = post("separate?clearance=0.5", BOXES);
        assertThat(answer.<List<String>>path("shapes.id")).containsExactly("=a", "b", "c", "d");
        Response again = Service.shared()
                .given()
                .contentType("application/json")
                .body(Map.of("shapes", answer.path("shapes")))
                .post("/v1/pairs?clearance=0.5");
        assertThat(again.<Integer>path("count")).isZero();
        assertThat(post("separate?format=svg", BOXES).asString()).contains("Separated");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            pairs?fields=iou&detail=pairs | Give only one
            pairs?fields=coverage         | coverageA
            pairs?match=greedy            | /v1/suppress
            pairs?minArea=-1              | /minArea
            pairs?layerPairs=some         | the word same
            suppress                      | minIou is required
            separate?clearance=-1         | /clearance
            """)
    void aBadOptionIsRefusedWithItsRemedy(String route, String words) {
        Response answer = post(route, BOXES);
        assertThat(answer.statusCode()).isEqualTo(400);
        assertThat(answer.<String>path("detail")).contains(words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            pairs                 | {"shapes": [GROUPED, PLAIN]}                                      | position 1
            suppress?minIou=1     | {"shapes": [PLAIN, GROUPED]}                                      | position 0
            pairs?layerPairs=same | {"shapes": [PLAIN], "against": [{"type": "point", "x": 0, "y": 0, "layer": "x"}]} | No layer is in both
            """)
    void aLikelyMistakeDrawsAWarning(String route, String request, String words) {
        String plain = "{\"type\": \"circle\", \"x\": 0, \"y\": 0, \"r\": 1";
        Response answer = post(
                route, request.replace("GROUPED", plain + ", \"group\": \"g\"}").replace("PLAIN", plain + "}"));
        assertThat(answer.<List<String>>path("warnings")).anyMatch(warning -> warning.contains(words));
    }

    private static Response post(String route, String body) {
        return Service.shared().post("/v1/" + route, body);
    }
}
