package dev.hitbox.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.restassured.response.Response;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Answers that join back to the caller's data: attributes, tables of hits, GeoJSON, and optimal matching. */
class JoinsTest {
    private static final String DOCKS = "station,x,y\nnorth,1025,5\nsouth,1004,2\nfar,1037,5\n";
    private static final String WARDS = """
            ward,people,wkt
            W0,100,"POLYGON ((1000 0, 1010 0, 1010 10, 1000 10, 1000 0))"
            W1,,"POLYGON ((1010 0, 1020 0, 1020 10, 1010 10, 1010 0))"
            W2,102,"POLYGON ((1020 0, 1030 0, 1030 10, 1020 10, 1020 0))"
            """;
    private static final String BOX = "'type':'aabb','x':1000,'y':0,'width':4,'height':4";

    @Test
    void attributesOfBothSidesStandWhereTheyWereAskedFor() {
        assertThat(form("pairs?fields=b.people,area,a.station,a.x&format=csv", "shapes", DOCKS, "against", WARDS)
                        .asString())
                .isEqualTo("a,b,idA,idB,b.people,area,a.station,a.x\n0,2,,,102,0,north,1025\n1,0,,,100,0,south,1004\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            12               | -3    | 12                  | -3
            12               | 1.5e3 | 12                  | 1500
            1,5              | NA    | 1.5                 | null
            1,234            | 5     | '1,234'             | '5'
            01234            | 99    | '01234'             | '99'
            12               | A7    | '12'                | 'A7'
            NA               | DE    | 'NA'                | 'DE'
            True             | FALSE | true                | false
            9007199254740993 | ``    | 9007199254740993    | null
            1.0e999          | 12E3  | '1.0e999'           | '12E3'
            """)
    void aColumnOfTextHasTheNarrowestTypeOfAllItsCells(String first, String second, String a, String b) {
        String table = "x;y;w;h;v\n0;0;2;2;" + first + "\n1;1;2;2;" + second + "\n";
        JsonNode pair = tree(post("pairs?fields=a.v,b.v", table)).at("/pairs/0");
        assertThat(pair.has("a.v") ? pair.get("a.v") : json("null")).isEqualTo(json(a));
        assertThat(pair.has("b.v") ? pair.get("b.v") : json("null")).isEqualTo(json(b));
    }

    @Test
    void dataKeepsEachValuesOwnTypeThoughTheFieldsFollowIt() {
        String request = "{'shapes':[{" + BOX + ",'data':{'v':'7','w':{'x':[1,'}']}}},{" + BOX + ",'data':{'v':7}},{"
                + BOX + ",'data':3}],'fields':['a.v','b.v','a.w']}";
        assertThat(tree(post("pairs", request)).get("pairs"))
                .isEqualTo(json("[{'a':0,'b':1,'a.v':'7','b.v':7,'a.w':{'x':[1,'}']}},"
                        + "{'a':0,'b':2,'a.v':'7','a.w':{'x':[1,'}']}},{'a':1,'b':2,'a.v':7}]"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            recipes/parcels.geojson | a.lot         | '7/1'
            recipes/instances.json  | a.category_id | 3
            import/level.tmx        | a.name        | 'coin'
            import/level.tmx        | a.value       | 5
            """, quoteCharacter = '`')
    void everyFormatHasAttributes(String file, String field, String value) throws IOException {
        String shapes = Files.readString(Path.of("examples", file));
        assertThat(tree(form("pairs?fields=" + field, "shapes", shapes, "against", shapes))
                        .findValues(field))
                .contains(json(value));
    }

    @Test
    void typesAndNullsSurviveAJourneyThroughArrow() {
        String table = """
                x,y,w,h,n,f,flag,code
                0,0,2,2,9007199254740993,0.5,true,007
                0,0,2,2,,,,
                0,0,2,2,1,1,false,8
                """;
        byte[] arrow = post("pairs?fields=a.x,a.y,a.n,a.f,a.flag,a.code&format=arrow", table)
                .asByteArray();
        Response again = Service.shared()
                .given()
                .body(arrow)
                .post(
                        "/v1/pairs?columns=x:a.x,y:a.y&type=point&idColumn=&fields=a.a.n,a.a.f,a.a.flag,a.a.code,b.a.n,b.a.flag");
        assertThat(tree(again).at("/pairs/1"))
                .isEqualTo(json("{'a':0,'b':2,'a.a.n':9007199254740993,'a.a.f':0.5,'a.a.flag':true,'a.a.code':'007'}"));
    }

    @Test
    void aNameThatNoShapeHasIsRefusedWithThoseThatThereAre() {
        Response answer = form("pairs?fields=b.poeple", "shapes", DOCKS, "against", WARDS);
        assertThat(answer.statusCode()).isEqualTo(400);
        assertThat(answer.asString()).contains("/fields", "Did you mean 'b.people'", "'b.ward'");
        assertThat(form("nearest?fields=a.ward", "queries", DOCKS, "shapes", WARDS)
                        .asString())
                .contains("'a.station'");
        assertThat(post("pairs?fields=ward", WARDS).asString()).contains("a.NAME");
        assertThat(tree(post("pairs?fields=a.any", "[]")).get("count").asInt()).isZero();
    }

    @Test
    void namesAndValuesStayText() {
        String request =
                "{'shapes':[{" + BOX + ",'data':{'x;=1':'=2','\\'':-1}},{" + BOX + "}],'fields':['a.x;=1','a.\\'']}";
        assertThat(post("pairs?format=csv", request).asString()).contains("a.x;'=1", "'=2,-1");
        assertThat(post("pairs?format=arrow", request).statusCode()).isEqualTo(200);
        assertThat(tree(post("pairs?format=geojson", request))
                        .at("/features/0/properties")
                        .propertyNames())
                .containsExactly("a", "b", "a.x;=1", "a.\"");
    }

    @Test
    void nearestTakesOptionsForAllItsQueriesAndGivesARowAHit() {
        assertThat(form(
                                "nearest?k=2&maxDistance=7&fields=b.ward,distance&format=csv",
                                "queries",
                                DOCKS,
                                "shapes",
                                WARDS)
                        .asString())
                .isEqualTo("a,b,idA,idB,b.ward,distance\n0,2,,,W2,0\n0,1,,,W1,5\n1,0,,,W0,0\n1,1,,,W1,6\n2,2,,,W2,7\n");
        assertThat(form("nearest?format=csv", "queries", DOCKS, "shapes", WARDS).asString())
                .startsWith("a,b,idA,idB,distance,pointAX,pointAY,pointBX,pointBY\n")
                .endsWith("2,2,,,7,1037,5,1030,5\n");
    }

    @Test
    void aQuerysOwnValuesWinOverTheOptions() {
        String far = "'shape':{'type':'point','x':1009,'y':0,'data':{'n':1}}";
        String request = "{'shapes':[{" + BOX + ",'id':'p'},{" + BOX + "}],'queries':[{" + far + "},{" + far
                + ",'maxDistance':5},{" + far + ",'maxDistance':5,'k':1}],'k':2,'maxDistance':1,'fields':['a.n']}";
        assertThat(tree(post("nearest", request)).get("results"))
                .isEqualTo(json("[{'hits':[]},{'hits':[{'index':0,'id':'p','a.n':1},{'index':1,'a.n':1}]},"
                        + "{'hits':[{'index':0,'id':'p','a.n':1}]}]"));
    }

    @Test
    void aLongTableOfPointsIsReadInBlocksAsPointsAndStillWatched() {
        String points = IntStream.range(0, 30_000)
                .mapToObj(i -> i + ".5,10," + (i == 29_000 ? "7" : ""))
                .collect(Collectors.joining("\n", "x,y,count\n", "\n"));
        // Only a point collides by touching; a box of no size on the same edge would not.
        JsonNode answer = tree(form("pairs", "shapes", points, "against", "x,y,w,h\n20000,0,2,10\n"));
        assertThat(answer.get("pairs")).isEqualTo(json("[{'a':20000,'b':0},{'a':20001,'b':0}]"));
        assertThat(answer.at("/warnings/0").asString()).contains("count");
    }

    @Test
    void suppressGivesARowAShape() {
        assertThat(post("suppress?minIou=0.5&format=csv", "id,x,y,w,h,score\np,0,0,4,1,1\nq,0,0,3,1,2\n")
                        .asString())
                .isEqualTo("index,id,kept,by,iou\n0,p,false,1,0.75\n1,q,true,,\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'type':'point','x':1001,'y':2                        | Point      | [1001,2]
            'type':'point','x':1007,'y':2                        | LineString | [[1004,2],[1007,2]]
            'type':'aabb','x':1004,'y':4,'width':1,'height':1    | Point      | [1004,4]
            'type':'segment','x1':990,'y1':1,'x2':1010,'y2':1    | Point      | [1000,1]
            'type':'aabb','x':1003,'y':3,'width':5,'height':5    | Polygon    | [[[1004,4],[1004,3],[1003,3],[1003,4],[1004,4]]]
            """)
    void aPairsGeometryIsItsRegionItsGapOrAPointOfBoth(String other, String type, String coordinates) {
        Response pairs = post("pairs?clearance=5&format=geojson", "[{" + BOX + "},{" + other + "}]");
        Response nearest =
                post("nearest?format=geojson", "{'queries':[{'shape':{" + BOX + "}}],'shapes':[{" + other + "}]}");
        assertThat(pairs.contentType()).isEqualTo("application/geo+json");
        JsonNode geometry = tree(pairs).at("/features/0/geometry");
        assertThat(tree(nearest).at("/features/0/geometry")).isEqualTo(geometry);
        assertThat(geometry.get("type").asString()).isEqualTo(type);
        if (type.equals("Polygon")) {
            assertThat(geometry.at("/coordinates/0"))
                    .hasSize(5)
                    .hasSameElementsAs(json(coordinates).get(0));
            assertThat(signedArea(geometry.at("/coordinates/0"))).isEqualTo(1);
        } else {
            assertThat(geometry.get("coordinates")).isEqualTo(json(coordinates));
        }
    }

    @Test
    void aRowForEachShapeCarriesTheShapeByTheRightHandRule() {
        JsonNode features = tree(post("pairs?detail=shapes&format=geojson", """
                [{'type':'polygon','points':[[0,0],[0,9],[9,9],[9,0]],'holes':[[[1,1],[2,1],[2,2],[1,2]]]},
                 {'type':'circle','x':0,'y':0,'radius':1},
                 {'type':'compound','parts':[]},
                 {'type':'compound','parts':[{BOX},{BOX},{'type':'point','x':0,'y':-5}]},
                 {'type':'compound','parts':[{'type':'point','x':1,'y':-5},{'type':'point','x':2,'y':-5}]}]
                """.replace("BOX", BOX)))
                .get("features");
        assertThat(signedArea(features.at("/0/geometry/coordinates/0"))).isEqualTo(81);
        assertThat(signedArea(features.at("/0/geometry/coordinates/1"))).isEqualTo(-1);
        assertThat(signedArea(features.at("/1/geometry/coordinates/0"))).isCloseTo(Math.PI, within(2e-3));
        assertThat(features.at("/1/properties/count").asInt()).isEqualTo(1);
        assertThat(features.at("/2/geometry").isNull()).isTrue();
        assertThat(features.at("/3/geometry").findValuesAsString("type"))
                .containsExactly("GeometryCollection", "Polygon", "Point");
        assertThat(features.at("/4/geometry")).isEqualTo(json("{'type':'MultiPoint','coordinates':[[1,-5],[2,-5]]}"));
    }

    @Test
    void theOptimalMatchingGivesUpTheBestPairForTwoGoodOnes() {
        String found = "x,y,w,h\n1,0,10,1\n-2,0,10,1\n";
        String truth = "x,y,w,h\n0,0,10,1\n3,0,10,1\n";
        String route = "pairs?minIou=0.5&fields=&format=csv&match=";
        assertThat(form(route + "greedy", "shapes", found, "against", truth).asString())
                .isEqualTo("a,b,idA,idB\n0,0,,\n");
        assertThat(form(route + "optimal", "shapes", found, "against", truth).asString())
                .isEqualTo("a,b,idA,idB\n0,1,,\n1,0,,\n");
    }

    @Test
    void crowdsTakeNoPartInAnOptimalMatching() {
        String box = "'image_id':1,'category_id':1,'bbox':[0,0,4,4]";
        JsonNode answer = tree(form(
                "pairs?match=optimal&minIou=0.5",
                "shapes",
                ("[{" + box + "},{" + box + "}]").replace('\'', '"'),
                "against",
                ("{'annotations':[{" + box + ",'iscrowd':1},{" + box + "}]}").replace('\'', '"')));
        assertThat(answer.get("pairs")).isEqualTo(json("[{'a':0,'b':1,'iou':1}]"));
        assertThat(answer.get("ignoredA")).isEqualTo(json("[1]"));
        assertThat(answer.get("unmatchedB")).isEmpty();
    }

    private static double signedArea(JsonNode ring) {
        double twice = 0;
        for (int i = 1; i < ring.size(); i++) {
            JsonNode from = ring.get(i - 1);
            JsonNode to = ring.get(i);
            twice += from.get(0).asDouble() * to.get(1).asDouble()
                    - to.get(0).asDouble() * from.get(1).asDouble();
        }
        return twice / 2;
    }

    private static Response post(String route, String body) {
        return Service.shared()
                .given()
                .body(body.replace('\'', '"').getBytes(UTF_8))
                .post("/v1/" + route);
    }

    private static Response form(String route, String firstName, String first, String secondName, String second) {
        return Service.shared()
                .given()
                .multiPart(firstName, firstName, first.getBytes(UTF_8))
                .multiPart(secondName, secondName, second.getBytes(UTF_8))
                .post("/v1/" + route);
    }

    private static JsonNode tree(Response answer) {
        assertThat(answer.statusCode()).as(answer::asString).isEqualTo(200);
        return JsonMapper.shared().readTree(answer.asByteArray());
    }

    private static JsonNode json(String text) {
        return JsonMapper.shared().readTree(text.replace('\'', '"'));
    }
}
