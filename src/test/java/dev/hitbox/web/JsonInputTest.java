package dev.hitbox.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.not;

import io.restassured.response.Response;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonInputTest {
    private static final String DISC = "{'type':'circle','x':0,'y':0,'radius':1}";

    private static Response post(String path, String json) {
        return Service.shared().post(path, json.replace("DISC", DISC).replace('\'', '"'));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'type':'aabb','x':1,'y':2,'width':4,'height':6",
                "'type':'Rectangle','x':5,'y':8,'W':-4,'H':'-6.0'",
                "'type':'box','xmin':1,'ymin':2,'x_max':5,'MAX Y':8,'id':null",
                "'type':'rect','left':1,'top':8,'right':5,'bottom':2",
                "'type':'rect','left':1,'top':2,'width':4,'height':6",
                "'cx':3,'cy':5,'w':4,'h':6,'type':'aabb'",
                "'type':'aabb','x1':5,'y1':2,'x2':1,'y2':8"
            })
    void everySpellingOfABoxComesBackInTheFirstForm(String fields) {
        String answer = post("/v1/move", "{'shapes':[],'moves':[{'shape':{" + fields + "},'delta':[0,0]}]}")
                .asString();
        assertThat(answer).contains("{\"type\":\"aabb\",\"x\":1,\"y\":2,\"width\":4,\"height\":6}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        /v1/overlap | {'a':DISC} | /b | missing
        /v1/overlap | {'a':DISC,'b':null} | /b | null
        /v1/overlap | {'a':DISC,'A':DISC,'b':DISC} | /A | twice
        /v1/overlap | {'a':DISC,'b':DISC,'tolerance':-1} | /tolerance | from 0
        /v1/overlap | {'a':DISC,'b':DISC,'tolerance':1,'Tolerance':1} | /Tolerance | twice
        /v1/overlap | {'a':DISC,'b':DISC,'tolerance':[1]} | /tolerance | a list
        /v1/overlap | {'a':DISC,'b':DISC,'tuoching':'auto'} | /tuoching | touching
        /v1/overlap?touching=maybe | {'a':DISC,'b':DISC} | /touching | query string
        /v1/overlap?format=csv | {'a':DISC,'b':DISC} | /format | json
        /v1/overlap | {'a':DISC,'b':{'x':1,'y':1}} | /b/type | polygon
        /v1/overlap | {'a':DISC,'b':{'type':'point','x':'1f','y':1}} | /b/x | not a number
        /v1/overlap | {'a':DISC,'b':{'type':'point','x':true,'y':1}} | /b/x | a number
        /v1/overlap | {'a':DISC,'b':{'type':'point','x':1,'y':1,'r':2}} | /b/radius | takes no radius
        /v1/overlap | {'a':DISC,'b':{'type':'point','x':1,'y':1,'a/b':2}} | /b/a~1b | ignoreUnknown
        /v1/overlap | {'a':DISC,'b':{'type':'point','x':1,'y':1,'id':1.5}} | /b/id | a string
        /v1/overlap | {'a':DISC,'b':{'type':'point','x':1,'y':1,'data':{'k':1,'k':2}}} | /b/data/k | twice
        /v1/overlap | {'a':DISC,'b':{'type':'box','x':1,'y':1,'w':1,'width':1,'h':1}} | /b/width | twice
        /v1/overlap | {'a':DISC,'b':{'type':'box','x':1,'y':1,'w':1,'h':1,'cx':0,'cy':0}} | /b | described twice
        /v1/overlap | {'a':DISC,'b':{'type':'box','x':1,'y':1,'w':1,'h':1,'angleDegrees':5},'ignoreUnknown':true} | /b/angleDegrees | obb
        /v1/overlap | {'a':DISC,'b':{'type':'polyline','points':[[0,0],[1,2,3]]}} | /b/points/1/2 | two numbers
        /v1/overlap | {'a':DISC,'b':{'type':'polygon','points':[[0,0],[4,4],[4,0],[0,4]]}} | /b/points | (2, 2)
        /v1/overlap | {'a':DISC,'b':{'type':'point','x':NaN}} | /b/x | not valid JSON
        /v1/overlap/batch | {'pairs':[{'a':DISC,'b':DISC},{'a':DISC}]} | /pairs/1/b | missing
        /v1/pairs | {'shapes':[],'layerPairs':[['a']]} | /layerPairs/0 | two layers
        /v1/pairs?layerPairs=a | {'shapes':[]} | /layerPairs | bullet:enemy
        /v1/pairs | {'shapes':[],'minIou':50} | /minIou | 0 to 1
        /v1/raycast | {'shapes':[],'rays':[{'origin':{'x':1},'direction':[1,0]}]} | /rays/0/origin/y | missing
        /v1/nearest | {'shapes':[],'queries':[{'shape':DISC,'k':1.9}]} | /queries/0/k | whole number
        /v1/move | {'shapes':[],'moves':[{'shape':{'type':'polygon','points':[[0,0],[4,4],[4,0],[0,4]]},'delta':[0,0]}]} | /moves/0/shape/points | crosses itself
        """)
    void aFaultNamesItsPlaceAndRemedy(String path, String request, String pointer, String words) {
        post(path, request)
                .then()
                .statusCode(400)
                .contentType("application/problem+json")
                .body("errors[0].pointer", equalTo(pointer))
                .body("errors[0].detail", containsString(words))
                .body("detail", not(containsString("`")));
    }

    @Test
    void aRequestCutAnywhereEndsTooSoon() {
        String request = "{'pairs': [{'a':{'type':'point','x':-1.5e1,'y':2,'data':[true,null]}}]}";
        for (int length = 1; length < request.length(); length++) {
            post("/v1/overlap/batch", request.substring(0, length))
                    .then()
                    .statusCode(400)
                    .body("detail", containsString("ends too soon"));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        {'tolerance':NaN}  | Non-standard token 'NaN'
        {'tolerance':+1}   | plus signs
        {/* none */}       | comment
        {'tolerance':1]    | expected '}'
        {'tolerance':1,}   | double-quote
        """)
    void aSyntaxErrorIsExplainedWithoutTheParsersSettings(String request, String words) {
        String detail = post("/v1/overlap", request).path("detail");
        assertThat(detail).contains(words).doesNotContain("Feature", "enable", "Source");
    }

    @Test
    void severalFaultsAreListedUpToTwenty() {
        post(
                        "/v1/pairs",
                        "{'shapes':[7,DISC,{'type':'polygon','points':[[0,[]],3]},{'type':'blob','data':[{}]}],'foo':1}")
                .then()
                .body("errors.pointer", contains("/shapes/0", "/shapes/2/points/0/1", "/shapes/3/type", "/foo"));
        post("/v1/pairs", "{'shapes':[" + "{},".repeat(500) + "{}]}").then().body("errors", hasSize(20));
    }

    @Test
    void ignoreUnknownReachesIntoVertices() {
        String request = "{'a':DISC,'b':{'type':'polyline','points':[{'x':0,'y':0,'z':[7]},[9,0]]}}";
        post("/v1/overlap", request).then().statusCode(400).body("errors.pointer", contains("/b/points/0/z"));
        post("/v1/overlap?ignoreUnknown", request)
                .then()
                .body("collides", equalTo(true))
                .body("warnings", contains(containsString("'z'")));
    }

    @Test
    void aNullRotationIsAbsent() {
        post("/v1/overlap", "{'a':DISC,'b':{'type':'box','x':0,'y':0,'w':1,'h':1,'rotation':null}}")
                .then()
                .statusCode(200)
                .body("collides", equalTo(true));
    }

    @Test
    void boundsTakeTheSpellingsOfABox() {
        post("/v1/simulation/step", "{'bodies':[{'shape':DISC}],'bounds':{'xmin':5,'ymin':-9,'xmax':20,'y_max':9}}")
                .then()
                .body("bodies[0].shape.x", equalTo(6));
    }

    @Test
    void tagsComeBackAsTheyWereSent() {
        String tags =
                "'id':'<\\u0001\\uD800','layer':'L','group':'','data':{'n':[1.10,1e400,12345678901234567890123,null],'s':'é\\ud800'}";
        String answer = post(
                        "/v1/move",
                        "{'shapes':[],'moves':[{'shape':{'type':'circle','x':0,'y':0,'r':1," + tags
                                + "},'delta':[0,0]}]}")
                .asString();
        assertThat(answer).contains(tags.replace('\'', '"'));
    }

    @Test
    void theQueryStringOverrulesTheBody() {
        String request = "{'shapes':[DISC,DISC],'detail':'contacts','layerPairs':[['x','y']]}";
        post("/v1/pairs?Detail=COUNT&layer_pairs=default:*", request)
                .then()
                .body("count", equalTo(1))
                .body("pairs", equalTo(null));
        post("/v1/pairs?broadphaze=grid", request).then().statusCode(400).body("detail", containsString("broadPhase"));
    }

    @Test
    void anOptionForCsvDrawsAWarning() {
        post("/v1/pairs?decimal=comma", "{'shapes':[DISC]}")
                .then()
                .body("warnings", contains(containsString("decimal")));
    }

    @Test
    void tooManyVerticesNameTheirShape() {
        post("/v1/pairs", "{'shapes':[DISC,{'type':'polyline','points':[" + "[0,0],".repeat(200_000) + "[1,1]]}]}")
                .then()
                .statusCode(413)
                .body("detail", containsString("/shapes/1/points"));
    }

    @Test
    void anOverlongFormOptionIsRefusedRatherThanCut() {
        Service.shared()
                .given()
                .multiPart("shapes", "[]")
                .multiPart("layerPairs", "a:" + "b".repeat(70_000))
                .post("/v1/pairs")
                .then()
                .statusCode(413);
    }

    @Test
    void acceptPicksTheFormat() {
        String request =
                "[{\"type\":\"point\",\"x\":0,\"y\":0,\"id\":\"=1+1\"},{\"type\":\"point\",\"x\":0,\"y\":0,\"id\":\"a,b\"}]";
        assertThat(Service.shared()
                        .given()
                        .accept("text/csv, */*")
                        .body(request)
                        .post("/v1/pairs")
                        .asString())
                .isEqualTo("a,b,idA,idB\n0,1,'=1+1,\"a,b\"\n");
        Service.shared()
                .given()
                .accept("text/html, */*;q=0.8")
                .body(request)
                .post("/v1/pairs")
                .then()
                .contentType("application/json");
        Service.shared()
                .given()
                .accept("application/pdf")
                .body(request)
                .post("/v1/pairs")
                .then()
                .statusCode(406);
    }
}
