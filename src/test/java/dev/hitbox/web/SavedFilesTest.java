package dev.hitbox.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.hitbox.io.Reading;
import dev.hitbox.io.Uploads;
import io.restassured.response.Response;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as other tools save them, several to a list, and options for one list. In a text, ¶ ends a line. */
class SavedFilesTest {
    private static final String BOX = "x,y,w,h¶0,0,2,2¶";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``           | "x" "y" "w" "h"¶"1" 0 0 2 2¶"2" 1 1 2 2¶"3" 9 9 1 1
            ``           | "x","y","w","h","note"¶"a",0,0,2,2,""¶"b",1,1,2,2,""¶
            ``           | "x","y","w","h"¶"0","0","2","2",¶"1","1","2","2",¶
            ``           | POLYGON ((0 0, 2 0,¶  2 2, 0 2, 0 0))¶¶POLYGON¶(¶\t(1 1, 3 1, 3 3, 1 3)¶)¶
            ``           | MULTIPOLYGON (¶((0 0, 2 0, 2 2, 0 2))¶)¶# a remark (¶POLYGON ((1 1, 3 1, 3 3, 1 3))
            ``           | SRID=3857;POLYGON((0 0 5 6,2 0 5 6,2 2 5 6,0 2 5 6,0 0 5 6))¶POLYGON ZM ((1 1 5 6,3 1 5 6,3 3 5 6,1 3 5 6,1 1 5 6))
            ``           | `POLYGON ((0 0, 2 0,\r2 2, 0 2))\rPOLYGON ((1 1, 3 1,\r3 3, 1 3))`
            columns=yolo | 0 1 1 2 2 0.9¶7 1 1 3 1 3 3 1 3¶7 8 8 9 8 9 9 0.5¶
            """)
    void twoSquaresShareAUnit(String options, String file) {
        assertThat(body("pairs?format=csv&fields=area&" + options, bytes(file)).asString())
                .isEqualTo("a,b,idA,idB,area\n0,1,,,1\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``           | id,x,y,w,h¶1,0,0,2,2,0.9¶2,1,1,2,2,0.8         | more cells than the header
            ``           | POINT (1 2)¶POLYGON ((0 0, 2 0,¶2 2)¶POINT (1 2) | line 2
            ``           | LINESTRING (0 0 4 4)                           | cannot be read
            ``           | <annotation><object/></annotation>             | root element 'annotation'
            columns=yolo | 0 1 1 2 2¶traffic light                        | line 2
            columns=yolo | 0 1 1 2 x                                      | line 1, column 5
            """)
    void whatHasNoSoundReadingIsRefused(String options, String file, String mention) {
        assertRefused(body("pairs?" + options, bytes(file)), mention);
    }

    @Test
    void anOptionForOneListOverridesTheGeneralOne() {
        String[] files = {"shapes", "a.csv", "station,x,y¶north,1,1", "against", "b.csv", "id,ward,x,y,w,h¶7,W2,0,0,2,2"
        };
        assertThat(form("pairs?format=csv&idColumn=station&Against.id_column=ward", files)
                        .asString())
                .endsWith("0,0,north,W2\n");
        assertThat(form("pairs?format=csv&columns=id:station&against.columns=", files)
                        .asString())
                .endsWith("0,0,north,7\n");
        assertRefused(form("pairs?idColumn=station", files), "against.idColumn= or shapes.idColumn=");
        assertRefused(form("pairs?agianst.idColumn=ward", files), "No file was sent as 'agianst'");
        assertRefused(form("pairs?against.minIou=0.5", files), "Only an option for files");
        assertRefused(form("pairs?against.layers=walls", files), "has no effect");
    }

    @Test
    void aRemedyNamesTheListThatNeedsIt() {
        String[] boxes = {"shapes", "a.csv", "bbox¶\"[1,1,3,3]\"", "against", "b.csv", BOX};
        assertRefused(form("pairs", boxes), "shapes.columns=corners:bbox");
        assertThat(form("pairs?shapes.columns=corners:bbox", boxes).<Integer>path("count"))
                .isOne();

        String rows = ",x,y,w,h¶a,0,0,9,9¶b,0,0,9,9";
        String[] images = {"shapes", "a.csv", "image" + rows, "against", "b.csv", "filename" + rows};
        assertRefused(
                form("pairs?match=greedy", images),
                "shapes.groupColumn=image",
                "against.groupColumn=filename",
                "or groupColumn= ");
        assertThat(form("pairs?shapes.groupColumn=image&against.groupColumn=filename", images)
                        .<Integer>path("count"))
                .isEqualTo(2);
        assertRefused(
                form("pairs?match=greedy", "shapes", "a.csv", "image" + rows, "against", "b.csv", "image" + rows),
                "Add groupColumn=image");
    }

    @Test
    void aZipsEntriesFollowEachOtherByName() throws IOException {
        byte[] zip = zip(
                "l/b.csv",
                "id,x,y¶b,1,1",
                "l/",
                "",
                "l/a.csv",
                "id,x,y,r¶a,1,1,1",
                "__MACOSX/l/._a.csv",
                "\0\5",
                ".git/HEAD",
                "ref",
                "README.dataset.txt",
                "Made by¶someone",
                "l/LICENSE",
                "MIT",
                "LICENCE-NOTE.md",
                "# Note",
                "data.yaml",
                "nc: 1",
                "l/a.JPG",
                "\0");
        assertThat(body("pairs?format=csv&groupColumn=", zip).asString()).endsWith("\n0,1,a,b\n");
        assertRefused(body("pairs", zip), "groupColumn=_file");
        assertThat(body("import", zip).jsonPath().getList("shapes.id")).containsExactly("a", "b");
    }

    @Test
    void aZipKeepsALabelFileThatIsNamedLikeALicence() throws IOException {
        byte[] zip = zip("license_plate.txt", "0 1 1 2 2", "LICENSE.txt", "MIT");
        assertThat(body("import?columns=yolo", zip).jsonPath().getList("shapes"))
                .hasSize(1);
    }

    @Test
    void oneRefusalNamesEveryOptionThatIsNeeded() throws IOException {
        String places = "lon,lat,group¶-87.6699,41.8151,a¶-87.6698,41.8152,b";
        assertRefused(body("pairs?clearance=500", bytes(places)), "groupColumn=group", "coordinates=lonlat");
        String plain = "lon,lat¶-87.6699,41.8151";
        assertRefused(
                body("pairs?clearance=500", zip("a.csv", plain, "b.csv", plain)),
                "groupColumn=_file",
                "coordinates=lonlat");
        String turned = "cx,cy,w,h,theta¶0,0,10,1,90";
        assertRefused(body("pairs", zip("a.csv", turned, "b.csv", turned)), "groupColumn=_file", "ignoreColumns=theta");
        assertRefused(body("pairs", zip("a.csv", "x1,y1,x2,y2¶0,0,1,1", "b.csv", BOX)), "groupColumn=_file", "type=");
        assertRefused(body("separate", bytes(places)), "groupColumn=group", "coordinates=planar");
    }

    @Test
    void theApisOwnFilesHaveTheirNamesAsColumnsToo() throws IOException {
        String ball = "{\"type\": \"circle\", \"x\": 0, \"y\": 0, \"radius\": 1}";
        byte[] zip = zip("a.json", "[" + ball + "]", "b.json", "{\"shapes\": [" + ball + "," + ball + "]}");
        assertThat(body("pairs?format=csv&groupColumn=_file&idColumn=_file", zip)
                        .asString())
                .isEqualTo("a,b,idA,idB\n1,2,b,b\n");
        assertThat(body("pairs?groupColumn=", zip).<Integer>path("count")).isEqualTo(3);
        assertRefused(body("pairs?groupColumn=floor", zip), "has no effect");
    }

    @Test
    void aLabelFileMeetsThePictureOfItsNameInAnotherList() {
        String truth = """
                {"images": [{"id": 1, "file_name": "val/a.jpg"}, {"id": 2, "file_name": "val/b.jpg"}],
                 "annotations": [{"image_id": 2, "bbox": [0, 0, 2, 2]}, {"image_id": 1, "bbox": [0, 0, 2, 2]}]}""";
        String options = "shapes.columns=yolo&shapes.groupColumn=_file&against.groupColumn=file_name";
        assertThat(form("pairs?format=csv&" + options, "shapes", "a.txt", "0 1 1 2 2", "against", "truth.json", truth)
                        .asString())
                .isEqualTo("a,b,idA,idB\n0,1,,\n");
    }

    @Test
    void aRequestThatBeginsWithCoordinatesIsNoGeoJson() {
        assertThat(body("paths", bytes("{\"coordinates\": \"planar\", \"movers\": []}"))
                        .asString())
                .isEqualTo("{\"conflicts\":[]}\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[{\"lon\": -86.3, \"lat\": 32.3}]",
                "{\"path\": \"a.jpg\", \"xmin\": 1}¶{\"path\": \"b.jpg\", \"xmin\": 2}"
            })
    void aTableInJsonIsToldWhatToBecome(String rows) {
        assertRefused(body("pairs", bytes(rows)), "send it as CSV or Arrow");
    }

    @Test
    void aZipMayHoldAMapWithItsTilesets() throws IOException {
        String tileset =
                "<tileset tilewidth='4' tileheight='4'><tile id='0'><objectgroup><object width='%d' height='1'/></objectgroup></tile></tileset>";
        byte[] zip = zip(
                "a/t.tsx",
                tileset.formatted(1),
                "b/t.tsx",
                tileset.formatted(2),
                "maps/m.tmx",
                "<map tilewidth='4' tileheight='4'><tileset firstgid='1' source='../b/t.tsx'/><layer width='1' height='1'><data encoding='csv'>1</data></layer></map>");
        assertThat(body("import", zip).<Integer>path("shapes[0].width")).isEqualTo(2);
        assertThat(body("pairs", zip).<Integer>path("stats.shapes")).isOne();
    }

    @Test
    void aZipThatIsNotWholeOrNotOfShapesIsRefused() throws IOException {
        byte[] zip = zip("a.csv", BOX);
        assertRefused(body("import", Arrays.copyOf(zip, zip.length - 30)), "damaged");
        // The checksum in the one record of the directory.
        ByteBuffer.wrap(zip).order(ByteOrder.LITTLE_ENDIAN).putInt(zip.length - 22 - 51 + 16, 7);
        assertRefused(body("import", zip), "damaged");
        assertRefused(body("import", zip("[Content_Types].xml", "<Types/>")), "workbook");
        assertRefused(body("import", zip("a.dbf", "", "a.shp", "")), "ogr2ogr");
        assertRefused(body("import", zip("a.png", "")), "no files");
    }

    @Test
    void unpackedBytesCountTowardTheBody() throws IOException {
        String blank = BOX + "¶".repeat(40_000);
        byte[] zip = zip("a.csv", blank, "b.csv", blank, "c.csv", blank);
        assertThat(zip.length).isLessThan(1000);
        assertThatThrownBy(() -> Reading.of(zip, "groupColumn=", false, Uploads.budget(100_000, 10)))
                .hasMessageContaining("body-size");
    }

    @Test
    void eachFilesNameIsAColumn() throws IOException {
        String twice = "0 0.5 0.5 0.2 0.2¶1 0.4 0.4 0.6 0.4 0.5 0.6¶";
        String route = "pairs?format=csv&columns=yolo&groupColumn=_file&fields=group,layerB";
        String pairs = "a,b,idA,idB,group,layerB\n0,1,,,a.1,1\n";
        assertThat(form(
                                route,
                                "shapes",
                                "l/a.1.txt",
                                twice,
                                "shapes",
                                "b.txt",
                                "0 0.5 0.5 0.2 0.2",
                                "shapes",
                                "c.txt",
                                "")
                        .asString())
                .isEqualTo(pairs);
        assertThat(form(
                                "pairs?format=csv&groupColumn=&fields=a._file,b._file",
                                "shapes",
                                "p.csv",
                                BOX,
                                "shapes",
                                "q.csv",
                                BOX)
                        .asString())
                .endsWith("\n0,1,,,p,q\n");
        assertThat(body(route, zip("l/c.txt", "", "l/b.txt", "0 0.5 0.5 0.2 0.2", "l/a.1.txt", twice))
                        .asString())
                .isEqualTo(pairs);
        assertThat(form(
                                "import?idColumn=_file&groupColumn=_file,k",
                                "file",
                                "a.csv",
                                "file,k,x,y¶z,1,0,0",
                                "file",
                                "b.geojson",
                                feature("\"id\": 5, \"properties\": {\"k\": 2}", 0))
                        .jsonPath()
                        .getList("shapes.collect { it.id + ' ' + it.group }", String.class))
                .containsExactly("a a,1", "b b,2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\u001E"})
    void aSequenceOfFeaturesIsACollection(String separator) {
        String two = separator + feature("\"id\": \"a\"", 1) + "¶" + separator + feature("\"id\": \"b\"", 1) + "¶";
        assertThat(body("pairs?format=csv&touching=include", bytes(two)).asString())
                .endsWith("\n0,1,a,b\n");
        assertRefused(
                body("pairs", bytes(two + feature("\"id\": 3", 1).replace("[1,", "[\"x\","))),
                "/2/geometry/coordinates/0");
    }

    @Test
    void eachFormatReportsItsCoordinateSystem() {
        String crs = "\"crs\": {\"type\": \"name\", \"properties\": {\"name\": \"urn:ogc:def:crs:EPSG::3857\"}}";
        assertRefused(body("pairs?clearance=1", bytes(feature("\"id\": 1", 1))), "coordinates=lonlat");
        assertThat(body("pairs?clearance=1", bytes(feature(crs, 1))).statusCode())
                .isEqualTo(200);
        assertRefused(body("pairs?clearance=1", bytes("lon,lat¶1,2")), "named so");
        for (String cell : List.of(
                "SRID=4326;POINT(0 0)", "0101000020E6100000" + "0".repeat(32), "0020000001000010E6" + "0".repeat(32))) {
            assertRefused(body("pairs?clearance=1", bytes(cell)), "declares 'EPSG:4326'");
            assertRefused(
                    form("pairs", "shapes", "a", cell, "against", "b", feature(crs, 1)), "two coordinate systems");
        }
    }

    @Test
    void arrowDeclaresItsSystemAndItsPrecision() throws IOException {
        Path samples = Path.of("src/test/resources/fuzz/arrow");
        for (String name : List.of("geopandas.feather", "geopandas.arrows")) {
            assertRefused(body("pairs?minArea=1", Files.readAllBytes(samples.resolve(name))), "declares 'EPSG:4326'");
        }
        byte[] tiles = Files.readAllBytes(samples.resolve("float32.arrows"));
        assertThat(body("pairs", tiles).<Integer>path("count")).isZero();
        assertThat(body("pairs?touching=include", tiles).<Integer>path("count")).isEqualTo(29);
        assertThat(body("pairs?tolerance=0", tiles).<Integer>path("count")).isPositive();
    }

    /** Two movers swap places along 10 units in 10 seconds, and each reaches 1 ahead. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            radius=1                       | time,id,x,y¶0,b,10,0¶10,a,10,0¶0,a,0,0¶10,b,0,0¶10,b,0,0
            width=2&height=1               | time,id,x,y¶0,b,10,0¶10,a,10,0¶0,a,0,0¶10,b,0,0
            radius=0.5                     | time;id;x;y;r¶0;b;10;0;1,5¶10;a;10;0;¶0;a;0;0;¶10;b;0;0;
            columns=id:robot,time:t        | t,robot,x,y,w,h,angleDegrees¶0,b,10,0,1,2,90¶10,a,10,0,2,1,0¶0,a,0,0,2,1,0¶10,b,0,0,1,2,90
            radius=1                       | id,time,x,y¶b,1970-01-01 00:00:00,10,0¶a,1970-01-01T00:00:10Z,10,0¶a,1970-01-01T01:00+01:00,0,0¶b,1970-01-01T00:00:10,0,0
            """)
    void moversMayBeATable(String options, String table) {
        for (Response answer :
                List.of(body("paths?" + options, bytes(table)), form("paths?" + options, "movers", "t.csv", table))) {
            assertThat(answer.asString()).contains("\"a\":0,\"kind\":\"mover\",\"b\":1,\"idA\":\"b\",\"idB\":\"a\"");
            assertThat(answer.jsonPath().getDouble("conflicts[0].start")).isCloseTo(4, within(1e-9));
            assertThat(answer.jsonPath().getDouble("conflicts[0].end")).isCloseTo(6, within(1e-9));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            clearance=0        | id,time,x,y¶a,0,0,0                  | has no size
            radius=1           | id,t,x,y¶a,0,0,0                     | needs the columns id, time
            radius=1           | id,time,x,y¶a,0,0,0¶a,0,1,0          | line 3: The mover is somewhere else
            radius=1           | id,time,x,y¶a,0,,0                   | needs its time, x and y
            radius=1           | id,time,x,y¶,0,0,0                   | has no id
            radius=1&width=1   | id,time,x,y¶a,0,0,0                  | either a radius
            clearance=0        | id,time,x,y,r¶a,0,0,0,1¶a,1,0,0,2    | another size
            width=2&height=1   | id,time,x,y,yaw¶a,0,0,0,90           | columns=angleDegrees:yaw
            radius=1           | id,time,lon,lat¶a,0,0,0              | coordinates=lonlat
            radius=1           | {"movers": []}                       | is for a table
            """)
    void aTableOfMoversThatIsUnclearIsRefused(String options, String table, String mention) {
        assertRefused(body("paths?" + options, bytes(table)), mention);
    }

    private static String feature(String members, int x) {
        return "{\"type\": \"Feature\", %s, \"geometry\": {\"type\": \"Point\", \"coordinates\": [%d, 2]}}"
                .formatted(members, x);
    }

    private static void assertRefused(Response response, String... mentions) {
        assertThat(response.statusCode()).as(response.asString()).isEqualTo(400);
        assertThat(response.<String>path("detail")).contains(mentions);
    }

    private static Response body(String route, byte[] file) {
        return Service.shared()
                .given()
                .urlEncodingEnabled(false)
                .body(file)
                .post("/v1/" + route.replaceFirst("[?&]$", ""));
    }

    /** The parts are given as field, file name, text, and so on. */
    private static Response form(String route, String... parts) {
        var request = Service.shared().given().urlEncodingEnabled(false);
        for (int i = 0; i < parts.length; i += 3) {
            request.multiPart(parts[i], parts[i + 1], bytes(parts[i + 2]));
        }
        return request.post("/v1/" + route);
    }

    /** The entries are given as name, text, and so on. */
    private static byte[] zip(String... entries) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(bytes)) {
            for (int i = 0; i < entries.length; i += 2) {
                zip.putNextEntry(new ZipEntry(entries[i]));
                zip.write(bytes(entries[i + 1]));
            }
        }
        return bytes.toByteArray();
    }

    private static byte[] bytes(String text) {
        return text.replace('¶', '\n').getBytes(UTF_8);
    }
}
