package dev.hitbox.io.tiled;

import static dev.hitbox.io.tiled.ImportedMap.LEDGE;
import static dev.hitbox.io.tiled.ImportedMap.json;
import static dev.hitbox.io.tiled.ImportedMap.objects;
import static dev.hitbox.io.tiled.ImportedMap.row;
import static dev.hitbox.io.tiled.ImportedMap.tileset;
import static dev.hitbox.io.tiled.ImportedMap.tmx;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.hamcrest.Matchers.nullValue;
import static org.hamcrest.Matchers.stringContainsInOrder;

import com.github.luben.zstd.Zstd;
import dev.hitbox.budget.Budget;
import dev.hitbox.error.InvalidInputException;
import dev.hitbox.error.LimitException;
import dev.hitbox.geometry.shape.Aabb;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.geometry.shape.Tags;
import dev.hitbox.io.Reading;
import dev.hitbox.io.Uploads;
import dev.hitbox.web.Service;
import io.restassured.response.ValidatableResponse;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.DeflaterInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TiledFilesTest {
    private static final String SET = tileset("", LEDGE);

    /** An empty cell, then tile 1 flipped horizontally. */
    private static final byte[] GIDS = {0, 0, 0, 0, 1, 0, 0, (byte) 0x80};

    private static final List<TaggedShape> FLIPPED =
            List.of(new TaggedShape(Aabb.ofSize(27, 3, 4, 2), new Tags("ground:1,0", "ground", null, null)));

    @ParameterizedTest
    @ValueSource(strings = {"", "gzip", "zlib", "zstd"})
    void readsPackedTilesInBothSyntaxes(String compression) throws IOException {
        assertThat(ImportedMap.read(packedMap(GIDS, 2, compression)).tagged()).isEqualTo(FLIPPED);
        String layer =
                "'data':'%s','encoding':'base64','compression':'%s'".formatted(pack(GIDS, compression), compression);
        assertThat(ImportedMap.read(jsonMap(layer), "set.tsx", SET).tagged()).isEqualTo(FLIPPED);
    }

    @Test
    void readsPlainTilesInBothSyntaxes() {
        String elements =
                "<layer name='ground' width='2' height='1'><data> <tile/> <tile gid='2147483649'/> </data></layer>";
        assertThat(ImportedMap.read(tmx(SET + elements)).tagged()).isEqualTo(FLIPPED);
        for (String data : List.of("[0,2147483649]", "[0.0,2147483649.0]", "[0,-2147483647]")) {
            assertThat(ImportedMap.read(jsonMap("'data':" + data), "set.tsx", SET)
                            .tagged())
                    .isEqualTo(FLIPPED);
        }
    }

    @Test
    void readsChunksAtNegativePositions() {
        var expected = new TaggedShape(Aabb.ofSize(-255, -13, 4, 2), new Tags("ground:-16,-1", "ground", null, null));
        String xml = """
                <map infinite='1' tilewidth='16' tileheight='16'>%s
                <layer name='ground' width='9' height='9'><data encoding='csv'>
                <chunk x='-16' y='-2' width='2' height='2'>0,0,\r\n1,0</chunk></data></layer>
                <layer name='empty' width='9' height='9'><data encoding='csv'/></layer></map>""";
        assertThat(ImportedMap.read(xml.formatted(SET)).tagged()).containsExactly(expected);
        String json = jsonMap("'startx':-16,'chunks':[{'data':[0,0,1,0],'x':-16,'y':-2,'width':2,'height':2}]");
        assertThat(ImportedMap.read(json, "set.tsx", SET).tagged()).containsExactly(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'type':'tileset','tilewidth':16,'tileheight':16,'tiles':[{'id':0,'class':'ice',"
                        + "'properties':[{'name':'grip','type':'float','value':0.5}],"
                        + "'objectgroup':{'objects':[{'x':1,'y':3,'point':true}]}}]}",
                "{'tilewidth':16,'tileheight':16,'tileproperties':{'0':{'grip':0.5}},"
                        + "'tiles':{'0':{'type':'ice','objectgroup':{'objects':[{'x':1,'y':3,'properties':{}}]}}}}"
            })
    void readsNewAndOldJsonTilesets(String tileset) {
        assertThat(ImportedMap.read(jsonMap("'data':[1,0]"), "set.tsx", json(tileset))
                        .tagged())
                .containsExactly(new TaggedShape(
                        new Point(1, 3),
                        new Tags("ground:0,0", "ground", null, json("{'class':'ice','properties':{'grip':0.5}}"))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            pairs?layerPairs=things:ground | {}
            pairs                          | {'layerPairs':[['things','ground']]}
            pairs?layers=ground,things     | {}
            raycast                        | {'rays':[{'origin':[0,0],'direction':[1,0],'layers':['ground']}]}
            nearest                        | {'queries':[{'shape':{'type':'point','x':0,'y':0},'layers':['ground']}]}
            """)
    void aNamedLayerOfTilesWithoutShapesMustBeCalledSolidOrNot(String route, String request) {
        String map = tmx(tileset("", ImportedMap.LEDGE) + row(2, 2, 1) + objects("<object x='8' y='8'/>"));
        Function<String, ValidatableResponse> send = option -> Service.shared()
                .given()
                .multiPart("shapes", "level.tmx", Reading.bytes(map))
                .multiPart("request", "request.json", Reading.bytes(json(request)))
                .post("/v1/" + route + (route.contains("?") ? "&" : "?") + option)
                .then();
        send.apply("merge=false").statusCode(400).body("detail", stringContainsInOrder("2 of 3", "solidLayers=ground"));
        send.apply("solidLayers=").statusCode(200).body("warnings", nullValue());
        send.apply("solidLayers=ground").statusCode(200).body("warnings", nullValue());
    }

    @Test
    void anUnnamedLayerOfTilesWithoutShapesIsCountedInAWarning() {
        String set = tileset("", ImportedMap.LEDGE);
        assertThat(read(tmx(set + row(2, 0, 2, 1)), "", null).warnings())
                .singleElement()
                .asString()
                .contains("'ground' (2 of 3)");
        assertThat(read(tmx(set + row(2, 0, 0, 1)), "ground", null).warnings()).isEmpty();
    }

    @Test
    void picksLayersAndGroupsByName() {
        String map = tmx(SET + "<group name='world'>" + row(2) + "</group>" + objects("<object/>"));
        assertThat(read(map, "things", "").shapes()).containsExactly(new Point(0, 0));
        assertThat(read(map, "world", "world").shapes()).containsExactly(Aabb.ofSize(0, 0, 16, 16));
        assertThatThrownBy(() -> read(map, "world", null)).hasMessageContaining("solidLayers=ground");
        assertThatThrownBy(() -> read(map, "", "Ground")).hasMessageContainingAll("'Ground'", "'ground'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            `a,b`               | `a;b`
            ` a , ,b,`          | `a;b`
            `"a,b"`             | `a,b`
            `walls, high`       | `walls, high`
            `b, walls, high ,a` | `a;b;walls, high`
            `a,c`               | `a,c`
            `" a "`             | ` a `
            `floor `            | `floor `
            `floor`             | `floor `
            `"q"`               | `"q"`
            `"b", ""`           | `b;null`
            """)
    void aLayersNameMayHoldCommasAndOuterSpaces(String layers, String expected) {
        String map = tmx(Stream.of("a", "b", "a,b", "a,c", " a ", "walls, high", "floor ", "\"q\"", "q", "")
                .map(name -> "<objectgroup name='" + name + "'><object/></objectgroup>")
                .collect(Collectors.joining()));
        assertThat(read(map, layers, "").tagged())
                .extracting(shape -> String.valueOf(shape.tags().layer()))
                .containsExactly(expected.split(";"));
        assertThatThrownBy(() -> read(map, layers + ",roof,a", "")).hasMessageContaining("no layer 'roof'");
    }

    @Test
    void aTileLayerWithoutShapesIsNamedEvenIfOthersHaveSome() {
        String map = tmx(SET + row(2) + objects("<object/>"));
        assertThat(read(map, "", "").warnings()).singleElement().asString().contains("solidLayers", "'ground'");
        assertThat(read(map, "", "ground").warnings()).isEmpty();
    }

    @Test
    void passesOverADoctypeAndOpensNothing(@TempDir Path folder) throws IOException {
        Path dtd = Files.writeString(folder.resolve("map.dtd"), "not a DTD");
        String old =
                "\n<?xml version='1.0'?>\n<!DOCTYPE map SYSTEM '" + dtd.toUri() + "'>\n" + tmx(objects("<object/>"));
        assertThat(ImportedMap.read(old).shapes()).hasSize(1);
        String entity = "<!DOCTYPE map [<!ENTITY e SYSTEM '" + dtd.toUri() + "'>]>"
                + tmx(objects("<object><properties><property name='p'>&e;</property></properties></object>"));
        assertThatThrownBy(() -> ImportedMap.read(entity))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageNotContaining("not a DTD");
        Path tileset = Files.writeString(folder.resolve("set.tsx"), SET);
        assertThatThrownBy(() -> ImportedMap.read(tmx("<tileset firstgid='1' source='" + tileset + "'/>")))
                .hasMessageContaining("missing");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            <map orientation='spherical'/>                                      | 'spherical'
            <map><objectgroup><object x='1,5'/></objectgroup></map>             | x is '1,5'
            <map><objectgroup><object gid='7'/></objectgroup></map>             | gid 7
            <map><objectgroup offsetx='1e15'><object x='1e15'/></objectgroup></map> | beyond 1e15
            <map><objectgroup></map>                                            | line 1, column
            <svg/>                                                              | not a Tiled map
            <kml xmlns="http://www.opengis.net/kml/2.2"><Document/></kml>       | ogr2ogr out.geojson in.kml
            <tileset/>                                                          | None of the files is a map
            {"shapes": []}                                                      | not a Tiled map
            {"type": "map", "layers": 3}                                        | a list
            {"type": "map", "layers": [], "layers": []}                         | Duplicate
            {"type": "map"} {}                                                  | Text follows
            {"type": "map", "layers": [                                         | ends too soon
            {"type": "map",                                                     | ends too soon
            {"type": "map",}                                                    | not valid JSON
            <map><objectgroup></map>                                            | malformed. The element type
            """)
    void refusesByName(String map, String mention) {
        assertThatThrownBy(() -> ImportedMap.read(map))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(mention);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "gzip", "zlib", "zstd"})
    void refusesTileDataOfTheWrongLength(String compression) throws IOException {
        String integer = pack(GIDS, compression);
        byte[] packed = Base64.getDecoder().decode(integer);
        String cut = Base64.getEncoder().encodeToString(Arrays.copyOf(packed, packed.length - 1));
        for (String map : List.of(
                packedMap(GIDS, 1, compression),
                packedMap(GIDS, 3, compression),
                packedMap(GIDS, 2, compression).replace(integer, cut))) {
            assertThatThrownBy(() -> ImportedMap.read(map))
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageContaining("tile data");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"gzip", "zlib", "zstd"})
    void unpackedTilesCountAsBody(String compression) throws IOException {
        String map = packedMap(new byte[400_000], 100_000, compression);
        assertThat(ImportedMap.read(ImportedMap.options("", null, false), Uploads.budget(400_000, 1), map)
                        .shapes())
                .isEmpty();
        assertPastLimit(map, Uploads.budget(399_999, 1), "body-size");
    }

    @Test
    void keepsToTheOtherLimits() {
        assertPastLimit(tmx(SET + row(1, 1, 1)), Uploads.budget(1000, 2), "limits.shapes");
        assertPastLimit(
                tmx(objects("<object><polyline points='" + "0,0 ".repeat(101) + "'/></object>")),
                Uploads.budget(1000, 2),
                "vertices");
        assertPastLimit("<map>" + "<group>".repeat(32), Budget.standard(), "nesting");
        assertPastLimit("{\"layers\":[".repeat(17), Budget.standard(), "nesting");
    }

    @Test
    void refusesMetadataTooLongToCopy() {
        String property = "<property name='a'>" + "x".repeat(600_000) + "</property>";
        assertThatThrownBy(() -> ImportedMap.read(
                        tmx(objects("<object><properties>" + property + property + "</properties></object>"))))
                .hasMessageContaining("Shorten");
    }

    private static void assertPastLimit(String map, Budget budget, String limit) {
        assertThatThrownBy(() -> ImportedMap.read(ImportedMap.options("", null, false), budget, map))
                .isInstanceOf(LimitException.class)
                .hasMessageContaining(limit);
    }

    private static ImportedMap read(String map, String layers, String solid) {
        return ImportedMap.read(ImportedMap.options(layers, solid, false), Budget.standard(), map);
    }

    private static String packedMap(byte[] gids, int width, String compression) throws IOException {
        return tmx(SET
                + "<layer name='ground' width='%d' height='1'><data encoding='base64' compression='%s'>\n  %s\n </data></layer>"
                        .formatted(width, compression, pack(gids, compression)));
    }

    private static String pack(byte[] gids, String compression) throws IOException {
        return Base64.getEncoder()
                .encodeToString(
                        switch (compression) {
                            case "gzip" -> Uploads.gzip(gids);
                            case "zlib" -> new DeflaterInputStream(new ByteArrayInputStream(gids)).readAllBytes();
                            case "zstd" -> Zstd.compress(gids);
                            default -> gids;
                        });
    }

    private static String jsonMap(String tiles) {
        return json(
                "{'layers':[{" + tiles + ",'name':'ground','type':'tilelayer','width':2,'height':1}],"
                        + "'orientation':'orthogonal','tilewidth':16,'tileheight':16,'tilesets':[{'firstgid':1,'source':'set.tsx'}]}");
    }
}
