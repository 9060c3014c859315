package dev.hitbox.web;

import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;

import io.restassured.response.ValidatableResponse;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Compounds, scores and the option {@code invalid} in JSON. */
class OutlinesTest {
    private static final String BOW_TIE = "{'type':'polygon','points':[[0,0],[12,4],[12,0],[0,4]]}";
    private static final String BOX = "{'type':'aabb','x':-1,'y':-1,'width':30,'height':9}";
    private static final String SHAPES = "'shapes':[" + BOX + "," + BOW_TIE + "," + BOX + "]";

    @Test
    void partsTooSmallToUniteAreRefusedWithTheRemedy() {
        String body = """
                {"a": {"type": "compound", "parts": [
                   {"type": "aabb", "x": 0, "y": 0, "width": 7.119434426470398e-163, "height": 6e-162},
                   {"type": "aabb", "x": 0, "y": 0, "width": 5.582105893771845e-162, "height": 3.4776125336585624e-162}]},
                 "b": {"type": "circle", "x": 1.5e-162, "y": 0, "radius": 1.875e-162}}""";
        Service.shared()
                .post("/v1/overlap", body)
                .then()
                .statusCode(422)
                .body("detail", containsString("Scale the scene up"));
    }

    @Test
    void anOutlineThatCrossesItselfNamesItsPlaceAndTheOption() {
        post("/v1/pairs", "{" + SHAPES + "}")
                .statusCode(400)
                .body("errors.pointer", contains("/shapes/1/points"))
                .body("detail", allOf(containsString("(6, 2)"), containsString("invalid to repair or skip")));
        post("/v1/overlap", "{'a':" + BOX + ",'b':{'type':'compound','parts':[" + BOX + "," + BOW_TIE + "]}}")
                .statusCode(400)
                .body("errors.pointer", contains("/b/parts/1/points"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"{'invalid':'MODE',SHAPES}", "{SHAPES,'invalid':'MODE'}"})
    void theOptionMayComeBeforeOrAfterTheShapesWhichKeepTheirPositions(String request) {
        String template = request.replace("SHAPES", SHAPES);
        post("/v1/pairs?detail=contacts", template.replace("MODE", "repair"))
                .body("pairs.b", contains(1, 2, 2))
                .body("pairs.area", contains(24, 270, 24))
                .body("warnings", contains(allOf(containsString("Repaired 1 shape"), containsString("/shapes/1"))));
        post("/v1/pairs", template.replace("MODE", "skip"))
                .body("pairs.b", contains(2))
                .body("warnings", contains(containsString("Skipped 1 shape")));
    }

    @Test
    void aSingleShapeIsRepairedThoughTheOptionFollowsIt() {
        post("/v1/overlap", "{'a':" + BOX + ",'b':" + BOW_TIE + ",'invalid':'repair'}")
                .body("area", equalTo(24))
                .body("warnings", contains(containsString("/b")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            nearest         | 'shapes':[BOX],'queries':[{'shape':BOX},{'shape':BOW_TIE}]
            move            | 'shapes':[BOX],'moves':[{'shape':BOW_TIE,'delta':[1,0]}]
            paths           | 'obstacles':[BOX],'movers':[{'shape':BOW_TIE,'path':[{'time':0,'x':0,'y':0}]}]
            simulation/step | 'solver':'rigid','bodies':[{'shape':BOX,'position':[1,2]}],'zones':[{'shape':BOW_TIE,'acceleration':[1,0]}]
            """)
    void aSingleShapeIsSkippedThoughTheOptionFollowsIt(String route, String template) {
        String fields = template.replace("BOX", BOX).replace("BOW_TIE", BOW_TIE);
        String early = post("/v1/" + route, "{'invalid':'skip'," + fields + "}")
                .statusCode(200)
                .extract()
                .asString();
        post("/v1/" + route, "{" + fields + ",'invalid':'skip'}").body(equalTo(early));
    }

    @Test
    void aShapeThatCannotBeEmptyIsNotSkipped() {
        post("/v1/overlap", "{'a':" + BOX + ",'b':" + BOW_TIE + ",'invalid':'skip'}")
                .statusCode(400)
                .body("errors.pointer", contains("/b"));
    }

    @Test
    void aHitNamesThePartAsItWasSentThoughOthersWereSplitOrDropped() {
        String line = "{'type':'polygon','points':[[0,9],[1,9],[2,9]]}";
        String ball = "{'type':'circle','x':20,'y':2,'radius':1}";
        post(
                        "/v1/raycast?invalid=repair",
                        "{'shapes':[{'type':'compound','parts':[" + line + "," + line + "," + BOW_TIE + "," + BOW_TIE
                                + "," + BOW_TIE + "," + ball + "]}],'rays':[{'origin':[-1,2],'direction':[1,0]},"
                                + "{'origin':[13,2],'direction':[-1,0]},{'origin':[13,2],'direction':[1,0]}]}")
                .body("results.hits.part.flatten()", contains(2, 2, 5));
    }

    @Test
    void aRegionHasNoRingThatOnlyRoundingMade() {
        String tiles = "{'type':'compound','parts':[{'type':'aabb','x':1.2,'y':0,'w':1,'h':1},"
                + "{'type':'aabb','x':0,'y':2,'w':1,'h':1}]}";
        post("/v1/pairs?fields=region", "[" + tiles + ",{'type':'aabb','x':0,'y':0,'w':1.2000000000000002,'h':9}]")
                .body("pairs[0].region.type", equalTo("polygon"))
                .body("pairs[0].region.points.size()", equalTo(4));
    }

    @Test
    void aMapsPolygonIsRepairedUnlessTheOptionSaysOtherwise() {
        String map = "<map orientation='orthogonal'><objectgroup><object id='1'><polygon points='0,0 12,4 12,0 0,4'/>"
                + "</object></objectgroup></map>";
        post("/v1/import", map).body("shapes[0].parts.size()", equalTo(2));
        post("/v1/import?invalid=skip", map).body("shapes[0].parts.size()", equalTo(0));
        post("/v1/import?invalid=error", map).statusCode(400).body("detail", containsString("crosses"));
    }

    @Test
    void aCompoundComesBackAsItWasSentWhereverItsTypeStands() {
        post("/v1/import", "{'shapes':[{'parts':[" + BOX + "],'y':2,'angleDegrees':90,'score':0.5,'type':'compound'}]}")
                .body("shapes[0].parts.width", contains(30))
                .body(
                        "shapes[0].findResults { it.key in ['x', 'y', 'angleDegrees'] ? it.value : null }",
                        contains(0, 2, 90))
                .body("shapes[0].score", equalTo(0.5));
    }

    @Test
    void aFaultyCompoundSaysWhere() {
        post("/v1/pairs", "[{'type':'compound'}]").statusCode(400).body("errors.pointer", contains("/0/parts"));
        post("/v1/pairs", "[{'type':'compound','parts':[{'type':'compound','parts':[]}]}]")
                .statusCode(400)
                .body("errors.pointer", contains("/0/parts/0"));
        post("/v1/pairs", "[{'parts':[" + BOX + ",{'type':'circle','x':0,'y':0,'radius':-1}],'type':'compound'}]")
                .statusCode(400)
                .body("errors.pointer", contains("/0/parts/1/radius"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"score", "parts"})
    void aKnownKeyWithAWrongValueIsNotIgnored(String key) {
        post("/v1/import?ignoreUnknown", "[{'type':'point','x':0,'y':0,'" + key + "':{'high':true}}]")
                .statusCode(400)
                .body("errors.pointer", contains("/0/" + key));
    }

    private static ValidatableResponse post(String path, String body) {
        return Service.shared().post(path, body.replace('\'', '"')).then();
    }
}
