package dev.hitbox.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.nullValue;

import dev.hitbox.io.Reading;
import io.restassured.response.Response;
import io.restassured.specification.RequestSpecification;
import java.nio.charset.Charset;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files that have two readings: each refusal spells its remedies, and each remedy gives its own answer. */
class AmbiguousFilesTest {
    private static final String SQUARE = "{'type':'Polygon','coordinates':[[[0,0],[2,0],[2,2],[0,2]]]}";
    private static final String SUPPRESS = "suppress?minIou=0.5";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            x,y,r,Group¶0,0,1,a¶0,0,1,b                    | groupColumn=Group | 0 | groupColumn= | 1
            x,y,r,group¶0,0,1,a¶0,0,1,A                    | groupColumn=group | 0 | groupColumn= | 1
            cx,cy,w,h,theta¶0,0,9,1,90¶0,4,1,1,0           | columns=angleDegrees:theta | 1 | ignoreColumns=theta | 0
            x,y,w,h,Yaw rad¶0,0,9,1,1.57¶0,4,1,1,0         | columns=angleRadians:Yaw%20rad,centerX:x,centerY:y | 1 | ignoreColumns=Yaw%20rad | 0
            cx,cy,w,h,angle¶0,0,9,1,90¶0,4,1,1,0           | columns=angleDegrees:angle | 1 | ignoreColumns=angle | 0
            X,Y,BX,BY,W,H¶0,0,1,1,2,2¶9,9,2,2,2,2          | columns=x:BX,y:BY | 1 | ignoreColumns=BX,BY | 0
            x,y,w,h,diameter¶0,0,1,1,9¶5,0,1,1,9           | columns=diameter:diameter | 1 | ignoreColumns=diameter | 0
            x,y,w,h,bbox¶0,0,1,1,5 5 1 1¶3,3,1,1,5 5 1 1   | columns=bbox:bbox | 1 | ignoreColumns=bbox | 0
            x,y,w,h,g¶0,0,2,2,POINT (0 0)¶1,1,2,2,POINT (1 1) | geometryColumn=g | 0 | ignoreColumns=g | 1
            a,b¶POINT (0 0),POINT (5 5)¶POINT (1 1),POINT (5 5) | geometryColumn=b | 1 | ignoreColumns=b | 0
            bbox¶1 1 3 3¶3.5 1 5 3                         | columns=bbox:bbox | 1 | columns=corners:bbox | 0
            x;y;r¶1,234;0;1¶0;0;1                          | decimal=comma | 1 | decimal=point | 0
            """)
    void eachRemedyGivesItsReading(String text, String one, int oneCount, String other, int otherCount) {
        assertRefused(post("pairs?format=csv", text), one + " ", other + " ");
        assertRefused(post("import", text), one + " ", other + " ");
        post("pairs?" + one, text).then().body("count", is(oneCount), "warnings", nullValue());
        post("pairs?" + other, text).then().body("count", is(otherCount), "warnings", nullValue());
    }

    @Test
    void oneRefusalNamesEveryOptionThatIsNeeded() {
        String text = "image;x1;y1;x2;y2;theta;prob¶a;0;0;1,234;2;5;1¶b;0;0;1;2;0;2";
        String[] options = {"type=aabb", "decimal=comma", "ignoreColumns=theta", "groupColumn=image", "scoreColumn=prob"
        };
        assertRefused(post(SUPPRESS, text), options);
        post(SUPPRESS + "&" + String.join("&", options), text).then().body("kept", containsInAnyOrder(0, 1));
    }

    @ParameterizedTest
    @CsvSource({
        "prob, 0.1, 0.9, scoreColumn, 1, 0", "Scores, 9%, 60%, scoreColumn, 1, 0", "det_conf, 1, 2, scoreColumn, 1, 0",
        "image_path, a, b, groupColumn, 0;1, 0", "frame, 1, 2, groupColumn, 0;1, 0", "GROUP, a, b, groupColumn, 0;1, 0"
    })
    void scoresAndImagesUnderOtherNamesAreAskedAboutInTablesAndFeaturesAlike(
            String name, String first, String second, String option, String keptWith, String keptWithout) {
        String table = "x,y,r,%s¶0,0,1,%s¶0,0,1,%s".formatted(name, first, second);
        for (String text : List.of(table, features(name, first, second))) {
            assertRefused(post(SUPPRESS, text), option + "=" + name + " ", option + "= ");
            assertRefused(upload("pairs?match=greedy", text, text), option + "=" + name + " ");
            assertThat(kept("&" + option + "=" + name, text)).isEqualTo(keptWith);
            assertThat(kept("&" + option + "=", text)).isEqualTo(keptWithout);
            assertThat(kept("&ignoreColumns=" + name, text)).isEqualTo(keptWithout);
        }
    }

    @Test
    void namesThatCannotDecideTheAnswerNeedNoOption() {
        post("pairs", "x,y,r,image,prob¶0,0,1,a,1¶0,0,1,b,2").then().body("count", is(1), "warnings", nullValue());
        assertThat(kept("", "x,y,r,image,group,prob,score¶0,0,1,a,g,2,9%¶0,0,1,a,g,1,60%"))
                .isEqualTo("1");
        assertThat(kept("", features("score", "9%", "60%"))).isEqualTo("1");
        assertThat(kept("", features("image", "a", "a"))).isEqualTo("0");
    }

    @Test
    void aScoreThatIsNoNumberIsRefusedWhereItWouldRank() {
        for (String text : List.of("x,y,r,score¶0,0,1,1¶0,0,1,high", features("score", "1", "high"))) {
            assertRefused(post(SUPPRESS, text), "'high'", "scoreColumn= ");
            assertThat(kept("&scoreColumn=", text)).isEqualTo("0");
            post("pairs", text).then().body("count", is(1), "warnings", nullValue());
        }
    }

    @Test
    void groupsThatDifferOnlyBetweenFilesAreAskedAbout() {
        String housing = "x,y,r,group¶0,0,1,housing";
        for (String other : List.of("x,y,r,group¶0,0,1,retail", features("group", "retail", "retail"))) {
            assertRefused(upload("pairs", housing, other), "groupColumn=group ");
            upload("pairs?groupColumn=group", housing, other).then().body("count", is(0));
            upload("pairs?groupColumn=", housing, other).then().body("pairs[0].b", is(0));
        }
        upload("pairs", housing, housing).then().body("count", is(1));
        assertRefused(post("pairs", housing + "¶0,0,1,"), "groupColumn=group ");
        assertRefused(post("pairs?groupColumn=group", "x,y¶0,0"), "no file has");
    }

    @Test
    void anEmptyOptionMeansNoneInAFormAndInTheQueryString() {
        request()
                .multiPart("shapes", "a.csv", Reading.bytes("id,x,y,r,group¶p,0,0,1,a¶q,0,0,1,b"))
                .multiPart("groupColumn", "")
                .post("/v1/pairs?idColumn=&columns=&type=&minIou=&charset=")
                .then()
                .body("count", is(1), "pairs[0].idA", nullValue());
    }

    @Test
    void filesInDifferentUnitsAreRefused() {
        String millimetres = "x (mm),y (mm),r (mm)¶0,0,1";
        assertRefused(upload("pairs", millimetres, "x [m],y [m],r [m]¶0,0,1"), "[m]'", "'mm'");
        upload("pairs", millimetres, "x (Millimeters),y,r¶0,0,1").then().body("count", is(1));
    }

    @Test
    void anIdPropertyComesBeforeTheFeaturesOwn() {
        String text = features("id", "p", "");
        post("import", text).then().body("shapes.id", is(List.of("p", "1")));
        post("import?idColumn=", text).then().body("shapes.id", is(List.of("0", "1")));
    }

    @Test
    void anOptionOrAFileThatWouldBeDroppedIsRefused() {
        String shapes = "[{\"type\": \"point\", \"x\": 0, \"y\": 0}]";
        assertRefused(post("pairs?groupColumn=frame", shapes), "groupColumn has no effect");
        post("pairs?groupColumn=group", shapes).then().statusCode(200);
        assertRefused(
                request()
                        .multiPart("shapes", "a", Reading.bytes(shapes))
                        .multiPart("file", "b", Reading.bytes(shapes))
                        .post("/v1/pairs"),
                "no map");
    }

    @Test
    void otherEncodingsAreReadOnlyByName() {
        for (String text : List.of("id,x,y\nстол,0,0\nшкаф,0,0", "\n" + features("id", "стол", "шкаф"))) {
            byte[] bytes = text.getBytes(Charset.forName("windows-1251"));
            assertRefused(request().multiPart("shapes", "a", bytes).post("/v1/pairs"), "charset=")
                    .then()
                    .body("errors[0].line", is(2));
            request()
                    .multiPart("shapes", "a", bytes)
                    .multiPart("charset", "windows-1251")
                    .post("/v1/pairs")
                    .then()
                    .body("pairs[0].idB", is("шкаф"));
        }
    }

    private static String features(String key, String first, String second) {
        String feature = "{'id':%d,'geometry':" + SQUARE + ",'properties':{'" + key + "':'%s'}}";
        return ("[" + feature.formatted(0, first) + "," + feature.formatted(1, second) + "]").replace('\'', '"');
    }

    private static String kept(String options, String text) {
        return post(SUPPRESS + options, text).jsonPath().getList("kept", String.class).stream()
                .sorted()
                .collect(Collectors.joining(";"));
    }

    private static RequestSpecification request() {
        return Service.shared().given().urlEncodingEnabled(false);
    }

    private static Response post(String route, String text) {
        return request().body(Reading.bytes(text)).post("/v1/" + route);
    }

    private static Response upload(String route, String shapes, String against) {
        return request()
                .multiPart("shapes", "a", Reading.bytes(shapes))
                .multiPart("against", "b", Reading.bytes(against))
                .post("/v1/" + route);
    }

    private static Response assertRefused(Response response, String... mentions) {
        assertThat(response.statusCode()).as(response.asString()).isEqualTo(400);
        assertThat(response.jsonPath().getString("detail")).contains(mentions);
        return response;
    }
}
