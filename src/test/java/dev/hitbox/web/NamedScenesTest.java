package dev.hitbox.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.matchesPattern;
import static org.hamcrest.Matchers.nullValue;
import static org.hamcrest.Matchers.stringContainsInOrder;

import io.restassured.response.Response;
import io.restassured.response.ValidatableResponse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A named scene is its upload: on every route, for seeded scenes of every kind of shape. */
class NamedScenesTest {
    private static final List<String> SEEDED = List.of("plain", "layered", "grouped");

    private static final String LEVEL = """
            <map tilewidth='16' tileheight='16'><tileset firstgid='1' tilewidth='16' tileheight='16' tilecount='1'/>
            <layer name='ground' width='1' height='1'><data encoding='csv'>1</data></layer>
            <objectgroup name='spawn'><object id='1' x='8' y='8'><point/></object></objectgroup></map>""";

    @TempDir
    static Path folder;

    private static Service service;

    @BeforeAll
    static void start() throws IOException {
        var settings = new ArrayList<String>();
        for (String name : SEEDED) {
            settings.add(scene(name, new Maker(name, 1).list(120)));
        }
        settings.add(
                scene(
                        "earth",
                        "wkt,name\n'POLYGON((179 10,180 10,180 11,179 11,179 10))',east\nPOINT(-179.999 10.5),west\nPOINT(0 80),north\n"));
        settings.add("hitbox.scenes.earth.options=coordinates=lonlat&idColumn=name");
        settings.add(scene("frames", "x,y,w,h,frame\n0,0,1,1,1\n0,0,1,1,2\n"));
        settings.add(scene("guesses", "x,y,w,h,probability\n0,0,1,1,0.1\n0,0,1,1,0.9\n"));
        settings.add(scene("metres", "x (m),y (m),w (m),h (m)\n0,0,1,1\n"));
        settings.add(scene("bowtie", "wkt\n'POLYGON((0 0,2 2,2 0,0 2,0 0))'\n"));
        settings.add(scene("floor", "[{'type':'circle','x':0,'y':0,'radius':1,'group':'first'}]"));
        settings.add(scene("none", "[]"));
        settings.add(scene("feet", "x (ft),y (ft)\n0,0\n"));
        settings.add(scene("cats", coco("{'id':1,'name':'cat'}")));
        settings.add(scene("dogs", coco("{'id':1,'name':'dog'}")));
        settings.add(scene("renumbered", coco("{'id':2,'name':'cat'}")));
        settings.add(scene("aliased", coco("{'id':2,'name':'cat'},{'id':1,'name':'cat'}")));
        for (String name : List.of("level", "solid", "scenery")) {
            settings.add(scene(name, LEVEL));
        }
        settings.add("hitbox.scenes.solid.options=solidLayers=ground");
        settings.add("hitbox.scenes.scenery.options=solidLayers=");
        try (var zip = new ZipOutputStream(Files.newOutputStream(folder.resolve("zipped")))) {
            for (String name : List.of("one.csv", "two.csv")) {
                Files.writeString(folder.resolve(name), "x,y,w,h,kind\n0,0,2,2," + name + "\n");
                zip.putNextEntry(new ZipEntry(name));
                Files.copy(folder.resolve(name), zip);
            }
        }
        settings.add("hitbox.scenes.zipped.files=" + folder.resolve("zipped"));
        settings.add("hitbox.scenes.both.files=" + folder.resolve("one.csv") + "," + folder.resolve("two.csv"));
        settings.add("hitbox.scenes.zipped.options=groupColumn=");
        settings.add("hitbox.scenes.both.options=groupColumn=");
        settings.add("hitbox.scenes.zones.files=deploy/scenes/zones.geojson");
        settings.add("hitbox.scenes.zones.options=idColumn=name&coordinates=lonlat");
        service = Service.with(settings.toArray(String[]::new));
    }

    private static String scene(String name, String text) throws IOException {
        return "hitbox.scenes." + name + ".files=" + Files.writeString(folder.resolve(name), quoted(text));
    }

    private static String coco(String categories) {
        return "{'annotations':[{'id':1,'image_id':1,'category_id':1,'bbox':[0,0,1,1]}],'categories':[" + categories
                + "]}";
    }

    @AfterAll
    static void stop() {
        service.close();
    }

    /** In the rest of the request, LIST, PROBES, RAYS, MOVES, MOVERS and BODIES stand for seeded ones. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            pairs?detail=contacts                     | against   | 'shapes':LIST
            pairs?clearance=3&fields=distance,b.n     | against   | 'shapes':LIST
            pairs?tolerance=0.5&touching=include      | against   | 'shapes':LIST
            pairs?layerPairs=l0:l1,l2:*&format=csv    | against   | 'shapes':LIST
            pairs?match=greedy&minIou=0.01            | against   | 'shapes':LIST
            pairs?detail=shapes&broadPhase=grid       | against   | 'shapes':LIST
            pairs?detail=shapes                       | shapes    | 'against':LIST
            pairs?fields=a.n,iou                      | shapes    |
            suppress?minIou=0.1                       | shapes    |
            raycast?all                               | shapes    | 'rays':RAYS
            raycast?format=svg                        | shapes    | 'rays':RAYS
            nearest?fields=b.n                        | shapes    | 'queries':PROBES
            nearest?k=2                               | queries   | 'shapes':LIST
            move?tolerance=0.001                      | shapes    | 'moves':MOVES
            paths?clearance=1&idle=absent             | obstacles | 'movers':MOVERS
            separate                                  | obstacles | 'shapes':FEW
            separate?clearance=0.5                    | obstacles | 'shapes':FEW
            simulation/step?steps=20&events           | obstacles | 'bodies':BODIES
            simulation/step?steps=20&solver=discrete  | sinks     | 'bodies':BODIES
            simulation/step?steps=9&solver=rigid&events | obstacles | 'bodies':BODIES,'gravity':[0,9]
            simulation/batch?steps=9                  | obstacles | 'bodies':BODIES,'variants':[{'body':0,'velocity':[9,1]}]
            """)
    void answersAsItsUploadDoes(String route, String field, String rest) {
        for (String name : SEEDED) {
            String others = new Maker(name, route.hashCode()).fill(rest == null ? "" : rest);
            Response uploaded = service.given()
                    .multiPart(field, folder.resolve(name).toFile())
                    .multiPart("request", quoted("{" + others + "}"))
                    .post("/v1/" + route);
            uploaded.then().statusCode(200).header("Hitbox-Scene", nullValue());
            String named = "{'" + field + "':'" + name + "'" + (rest == null ? "" : "," + others) + "}";
            for (int time = 0; time < 2; time++) {
                assertThat(withoutStats(service.post("/v1/" + route, quoted(named))))
                        .as(name)
                        .isEqualTo(withoutStats(uploaded));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"179.9999, 500", "-179.9999, 500", "-179.5, 60000", "180, 1500000"})
    void aSceneOnTheEarthIsSearchedAcrossTheAntimeridian(double x, int metres) {
        String route = "/v1/pairs?fields=distance&clearance=" + metres;
        String shapes = quoted("{'shapes':[{'type':'point','x':" + x + ",'y':10.5},{'type':'point','x':179,'y':89}]}");
        Response named = service.post(route + "&against=earth", shapes);
        assertThat(named.jsonPath().getList("pairs.idB")).startsWith("east", "west");
        assertThat(withoutStats(named))
                .isEqualTo(withoutStats(service.given()
                        .multiPart("against", folder.resolve("earth").toFile())
                        .multiPart("request", shapes)
                        .post(route + "&coordinates=lonlat&idColumn=name")));
    }

    @ParameterizedTest
    @CsvSource({"zipped", "both"})
    void severalFilesMakeOneScene(String name) {
        Response uploaded = service.given()
                .multiPart("shapes", folder.resolve("one.csv").toFile())
                .multiPart("shapes", folder.resolve("two.csv").toFile())
                .post("/v1/pairs?detail=shapes&groupColumn=");
        uploaded.then().body("shapes.index", contains(0, 1));
        assertThat(withoutStats(service.post("/v1/pairs?detail=shapes&shapes=" + name, "")))
                .isEqualTo(withoutStats(uploaded));
    }

    @Test
    void theGeofenceOfTheManualGivesItsZoneAndFee() {
        assertThat(service.post("/v1/pairs?against=zones&fields=b.fee&format=csv", "x,y\n-84.39,33.79")
                        .asString())
                .isEqualToIgnoringNewLines("a,b,idA,idB,b.fee\n0,1,,north,3.5");
    }

    @Test
    void aTablesColumnsKeepTheirTypes() {
        assertThat(service.post("/v1/pairs?against=frames&fields=b.frame", "x,y\n0.5,0.5")
                        .asString())
                .contains("\"b.frame\":1}", "\"b.frame\":2}");
    }

    @Test
    void aNameMayComeInTheQueryStringTheBodyOrAForm() {
        String version = service.given().get("/v1/scenes").path("scenes.find { it.name == 'frames' }.version");
        String point = "{'type':'point','x':0.5,'y':0.5}";
        Stream.of(
                        post("/v1/pairs?against=frames", "[" + point + "]"),
                        post("/v1/pairs?againstScene=frames", "[" + point + "]"),
                        post("/v1/pairs?against=frames", "{'shapes':[" + point + "],'against':[]}"),
                        post("/v1/pairs?against=frames", "{'shapes':[" + point + "],'against':'none'}"),
                        post("/v1/pairs", "{'against':'frames','shapes':[" + point + "]}"),
                        service.given()
                                .multiPart("shapes", "p.csv", "x,y\n0.5,0.5".getBytes(UTF_8))
                                .multiPart("against", "frames")
                                .post("/v1/pairs")
                                .then())
                .forEach(answer -> answer.body("count", equalTo(2)).header("Hitbox-Scene", "frames=" + version));
        post("/v1/pairs?shapes=metres&against=frames", "")
                .body("count", equalTo(2))
                .header("Hitbox-Scene", matchesPattern("frames=\\w{16}, metres=\\w{16}"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            pairs?against=frame                | []                                          | 'frames'
            pairs?against=../zones.geojson     | []                                          | There is no scene
            pairs                              | {'shapes':'Frames'}                         | 'frames'
            pairs?shapes=frames                | [{'type':'point','x':0,'y':0}]              | Keep one
            pairs?shapes=frames                | {'shapes':[{'type':'point','x':0,'y':0}]}   | Keep one
            import                             | {'shapes':'frames'}                         | Expected a list
            import?file=frames                 | [{'type':'point','x':0,'y':0}]              | Keep one
            pairs?against=zones&againstScene=frames | []                                     | given twice
            pairs?against=zones&coordinates=planar | []                                      | named scene
            pairs?against=metres               | "x (ft),y (ft)\\n0,0"                       | ft
            suppress?minIou=0.5&shapes=guesses | {}                                          | scoreColumn
            pairs?match=greedy&against=frames  | []                                          | groupColumn
            """)
    void refusesWhatItsUploadWouldNotAnswerEither(String route, String body, String advice) {
        post("/v1/" + route, body.replace("\\n", "\n")).statusCode(400).body("detail", containsString(advice));
    }

    @ParameterizedTest
    @CsvSource({"floor, null", "guesses, \"a\""})
    void aListThatIsOneGroupMeetsOneWithoutGroups(String name, String group) {
        String request = quoted("{'shapes':[{'type':'point','x':0.5,'y':0.5,'group':" + group + "}]}");
        Response named = service.post("/v1/pairs?against=" + name, request);
        named.then().body("pairs[0].b", equalTo(0));
        assertThat(withoutStats(named))
                .isEqualTo(withoutStats(service.given()
                        .multiPart("against", folder.resolve(name).toFile())
                        .multiPart("request", request)
                        .post("/v1/pairs")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            pairs?layerPairs=spawn:ground | {}
            pairs?layerPairs=spawn:*      | {}
            pairs                         | {'layerPairs':[['ground','spawn']]}
            raycast                       | {'rays':[{'origin':[0,0],'direction':[1,0],'layers':['ground']}]}
            nearest                       | {'queries':[{'shape':{'type':'point','x':0,'y':0},'layers':['ground']}]}
            move                          | {'moves':[{'shape':{'type':'circle','x':2,'y':-3,'radius':1},'delta':[0,9],'layers':['ground']}]}
            """)
    void aNamedLayerOfTilesWithoutShapesMustBeCalledSolidOrNot(String route, String body) {
        String path = "/v1/" + route + (route.contains("?") ? "&" : "?") + "shapes=";
        post(path + "level", body)
                .statusCode(400)
                .body("detail", stringContainsInOrder("1 of 1", "solidLayers=ground", "hitbox.scenes.level.options"));
        post(path + "solid", body).statusCode(200);
        post(path + "scenery", body).statusCode(200);
    }

    @Test
    void aLayerOfTilesWithoutShapesDoesNotBarTheOtherLayers() {
        post("/v1/pairs?shapes=level", "").statusCode(200);
        post("/v1/pairs?shapes=level&layerPairs=spawn:spawn", "").statusCode(200);
    }

    @ParameterizedTest
    @CsvSource({
        "metres, feet,       400, another unit",
        "metres, metres,     200, pairs",
        "cats,   dogs,       400, layerColumn=category",
        "cats,   renumbered, 400, has the id",
        "cats,   aliased,    200, pairs"
    })
    void twoScenesAreComparedAsTheirUploadsAre(String shapes, String against, int status, String text) {
        Stream.of(
                        service.post("/v1/pairs?layerPairs=same&shapes=" + shapes + "&against=" + against, ""),
                        service.given()
                                .multiPart("shapes", folder.resolve(shapes).toFile())
                                .multiPart("against", folder.resolve(against).toFile())
                                .post("/v1/pairs?layerPairs=same"))
                .forEach(answer -> answer.then().statusCode(status).body(containsString(text)));
    }

    @Test
    void aDoubtAboutScoresDoesNotBarASceneThatIsNotRanked() {
        post("/v1/pairs?match=greedy&against=guesses", "x,y,w,h\n0,0,1,1").body("count", equalTo(1));
    }

    @Test
    void listsTheScenesAndTheWarningsOfReadingThem() {
        service.given()
                .get("/v1/scenes")
                .then()
                .body("scenes.find { it.name == 'none' }.keySet()", contains("name", "version", "shapes"))
                .rootPath("scenes.find { it.name == 'bowtie' }")
                .body("shapes", equalTo(1))
                .body("bounds.values()", contains(0, 0, 2, 2))
                .body("warnings", contains(allOf(containsString("bowtie"), containsString("Repaired"))));
        post("/v1/pairs?shapes=bowtie", "").statusCode(200).body("warnings", nullValue());
    }

    @Test
    void importGivesAScenesShapesAsItGivesThoseOfItsFile() {
        String ofFile = service.given()
                .multiPart("file", Path.of("deploy/scenes/zones.geojson").toFile())
                .post("/v1/import?idColumn=name")
                .asString();
        post("/v1/import?file=zones", "").statusCode(200).body(equalTo(ofFile));
        service.given()
                .get("/v1/scenes")
                .then()
                .body("scenes.find { it.name == 'zones' }.coordinates", equalTo("lonlat"));
    }

    private static ValidatableResponse post(String path, String body) {
        return service.post(path, quoted(body)).then();
    }

    private static String quoted(String text) {
        return text.replace('\'', '"');
    }

    private static String withoutStats(Response answer) {
        return answer.asString().replaceFirst(",\"stats\":\\{.*?}", "");
    }

    /** Shapes on a lattice of tenths, so that some touch or coincide. */
    private static final class Maker {
        private final String kind;
        private final Random random;

        Maker(String kind, int seed) {
            this.kind = kind;
            random = new Random(31L * seed + kind.hashCode());
        }

        String fill(String request) {
            return request.replace("LIST", list(40))
                    .replace("FEW", many(4, () -> ball()))
                    .replace("PROBES", many(20, () -> "{'k':3,'shape':" + shape() + layers() + "}"))
                    .replace(
                            "RAYS",
                            many(
                                    20,
                                    () -> "{'origin':" + place() + ",'direction':[1," + at(-1, 2) + "]" + layers()
                                            + "}"))
                    .replace(
                            "MOVERS",
                            many(
                                    5,
                                    () -> "{'shape':{'type':'circle','x':0,'y':0,'radius':1},'path':[" + waypoint(0)
                                            + "," + waypoint(9) + "]}"))
                    .replace(
                            "MOVES",
                            many(20, () -> "{'shape':" + ball() + ",'delta':[" + at(-20, 40) + ",9]" + layers() + "}"))
                    .replace("BODIES", many(8, () -> "{'shape':" + ball() + ",'velocity':[" + at(-20, 40) + ",9]}"));
        }

        String list(int count) {
            return many(count, this::shape)
                    .replaceFirst(
                            "^\\[",
                            "["
                                    + "{'type':'aabb','x':9,'y':9,'width':5,'height':5,'data':{'n':1}%s},"
                                            .formatted(tags())
                                            .repeat(3));
        }

        private String shape() {
            String x = at(0, 100);
            String y = at(0, 100);
            String geometry = switch (random.nextInt(7)) {
                case 0 -> "'type':'point','x':%s,'y':%s".formatted(x, y);
                case 1 -> "'type':'circle','x':%s,'y':%s,'radius':3".formatted(x, y);
                case 2 -> "'type':'aabb','x':%s,'y':%s,'width':7.3,'height':4.1".formatted(x, y);
                case 3 -> "'type':'segment','x1':%s,'y1':%s,'x2':%s,'y2':%s".formatted(x, y, at(0, 100), y);
                case 4 ->
                    "'type':'obb','centerX':%s,'centerY':%s,'width':9,'height':2,'angleDegrees':%s".formatted(x, y, x);
                case 5 -> "'type':'polygon','points':" + star(Double.parseDouble(x), Double.parseDouble(y));
                default ->
                    "'type':'compound','x':%s,'y':%s,'parts':[{'type':'polygon','points':%s},{'type':'aabb','x':0,'y':0,'width':8,'height':1}]"
                            .formatted(x, y, star(0, 0));
            };
            return "{%s,'id':'s%s','score':%s,'data':{'n':%s}%s}".formatted(geometry, x, at(0, 1), y, tags());
        }

        private static String star(double x, double y) {
            var points = new ArrayList<String>();
            for (int k = 0; k < 16; k++) {
                double radius = k % 2 == 0 ? 5 : 3;
                points.add("[" + (x + radius * Math.cos(k * Math.PI / 8)) + ","
                        + (y + radius * Math.sin(k * Math.PI / 8)) + "]");
            }
            return points.toString();
        }

        private String ball() {
            return "{'type':'circle','x':%s,'y':%s,'radius':1%s}".formatted(at(0, 100), at(0, 100), tags());
        }

        private String tags() {
            int group = random.nextInt(3);
            return (kind.equals("plain") ? "" : ",'layer':'l" + random.nextInt(3) + "'")
                    + (kind.equals("grouped") && group > 0 ? ",'group':'g" + group + "'" : "");
        }

        private String layers() {
            return random.nextBoolean() ? "" : ",'layers':['l0','l" + random.nextInt(4) + "']";
        }

        private String waypoint(int time) {
            return "{'time':%s,'x':%s,'y':%s}".formatted(time, at(0, 100), at(0, 100));
        }

        private String place() {
            return "[" + at(0, 100) + "," + at(0, 100) + "]";
        }

        private String at(int from, int span) {
            return String.format(Locale.ROOT, "%.1f", from + random.nextDouble(span));
        }

        private static String many(int count, Supplier<String> item) {
            return Stream.generate(item).limit(count).collect(Collectors.joining(",", "[", "]"));
        }
    }
}
