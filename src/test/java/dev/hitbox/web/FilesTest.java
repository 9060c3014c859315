package dev.hitbox.web;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.nullValue;

import dev.hitbox.io.Uploads;
import io.restassured.response.Response;
import io.restassured.specification.RequestSpecification;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class FilesTest {
    private static final String BOXES = "id;x;y;width;height\r\né;0;0;1,5;1\r\nb;1,25;0;1;1\r\nc;9;9;1;1\r\n";
    private static final File CAVE = new File("examples/recipes/cave.tmx");
    private static final File ROCK = new File("examples/recipes/rock.tsx");

    @Test
    void aCsvBodyIsRecognisedHoweverItIsEncoded() throws IOException {
        byte[] wide = ("\uFEFF" + BOXES).getBytes(UTF_16LE);
        for (byte[] body : List.of(BOXES.getBytes(UTF_8), wide, Uploads.gzip(wide))) {
            post("/v1/pairs", body).then().statusCode(200).body("pairs.idA", contains("é"), "pairs.idB", contains("b"));
        }
    }

    @Test
    void uploadsMayMixCsvJsonAndGzip() {
        given().multiPart("shapes", "boxes.csv.gz", Uploads.gzip(BOXES.getBytes(UTF_8)))
                .multiPart("against", "pin.json", "[{\"type\":\"point\",\"x\":9.5,\"y\":9.5}]".getBytes(UTF_8))
                .post("/v1/pairs")
                .then()
                .statusCode(200)
                .body("pairs.idA", contains("c"));
    }

    @Test
    void aBadPictureOptionIsRefusedInAnyFormat() {
        post("/v1/pairs?format=csv&yAxis=left", BOXES.getBytes(UTF_8))
                .then()
                .statusCode(400)
                .body("errors.pointer", contains("/yAxis"));
    }

    @Test
    void aFileMayHaveALongPath() {
        given().multiPart("shapes", "folder/".repeat(200) + "boxes.csv", BOXES.getBytes(UTF_8))
                .post("/v1/pairs")
                .then()
                .statusCode(200);
    }

    @Test
    void aFaultNamesItsFileLineAndColumn() {
        given().multiPart("shapes", "good.csv", BOXES.getBytes(UTF_8))
                .multiPart("against", "bad.csv", "x,y\n0,0\n0,abc".getBytes(UTF_8))
                .post("/v1/pairs")
                .then()
                .statusCode(400)
                .body("detail", containsString("bad.csv"), "errors.line", contains(3), "errors.column", contains(2));
    }

    @Test
    void theDecimalOptionSettlesAnAmbiguousNumber() {
        byte[] table = "x;y\n1,234;0\n".getBytes(UTF_8);
        post("/v1/import", table).then().statusCode(400).body("detail", containsString("decimal=comma"));
        post("/v1/import?decimal=comma", table).then().statusCode(200).body("shapes.x", contains(1.234));
    }

    @Test
    void aCsvAnswerWritesItsNumbersAsJsonDoes() {
        byte[] boxes = "x,y,width,height\n0,0,2e11,1e12\n0,0,2e11,1e12\n".getBytes(UTF_8);
        post("/v1/pairs?detail=contacts", boxes).then().body(containsString("\"area\":2.0E23,"));
        post("/v1/pairs?detail=contacts&format=csv", boxes).then().body(containsString(",2.0E23,"));
    }

    @Test
    void importKeepsACsvsOtherColumnsAsData() throws IOException {
        post("/v1/import?layerColumn=kind&merge=true", Files.readAllBytes(Path.of("examples/import/furniture.csv")))
                .then()
                .statusCode(200)
                .body("shapes.layer", contains("table", "storage", "seat"))
                .body("shapes[0].width", equalTo(1.6), "shapes[0].data.supplier", equalTo("Ölund"))
                .body("warnings", contains(containsString("merge has no effect")));
    }

    @Test
    void anImportedMapIsASceneAsItStands() throws IOException {
        Response level = post("/v1/import", Uploads.gzip(Files.readAllBytes(Path.of("examples/import/level.tmx"))));
        level.then()
                .statusCode(200)
                .body("shapes.id", contains("ground:0,1", "ground:1,1", "ground:2,1", "1", "2"))
                .body("shapes.type", contains("polygon", "aabb", "polygon", "point", "circle"))
                .body("shapes[4].data.properties.value", equalTo(5), "warnings", nullValue());
        String rays = "{\"rays\":[{\"origin\":[4,0],\"direction\":[0,1]},{\"origin\":[36,0],\"direction\":[0,1]}],";
        Response hits =
                Service.shared().post("/v1/raycast", rays + level.asString().substring(1));
        assertThat(hits.jsonPath().getDouble("results[0].hits[0].distance")).isCloseTo(28, within(1e-12));
        assertThat(hits.jsonPath().getDouble("results[1].hits[0].distance")).isCloseTo(20, within(1e-12));
    }

    @Test
    void aMapFindsItsTilesetAmongTheUploads() {
        given().multiPart("file", ROCK)
                .multiPart("file", CAVE)
                .post("/v1/import?layers=walls&solidLayers=")
                .then()
                .statusCode(200)
                .body("shapes.id", contains("walls:4,2"));
        given().multiPart("file", CAVE)
                .post("/v1/import")
                .then()
                .statusCode(400)
                .body("detail", containsString("rock.tsx"));
    }

    @Test
    void halfASurrogatePairInAMapDoesNotBreakTheAnswer() {
        String map = """
                {"type": "map", "layers": [{"type": "objectgroup", "objects": [{"name": "a\\ud800"}]}]}""";
        Service.shared().post("/v1/import", map).then().statusCode(200).body("shapes.data.name", contains("a?"));
    }

    @Test
    void importSaysWhatItTakes() {
        post("/v1/import", new byte[] {'P', 'K', 3, 4})
                .then()
                .statusCode(400)
                .body("detail", containsString("cut short"));
        post("/v1/import", new byte[0]).then().statusCode(400).body("detail", containsString("empty"));
        given().multiPart("layers", "walls")
                .post("/v1/import")
                .then()
                .statusCode(400)
                .body("detail", containsString("named file"));
    }

    private static Response post(String path, byte[] body) {
        return given().contentType("application/octet-stream").body(body).post(path);
    }

    private static RequestSpecification given() {
        return Service.shared().given();
    }
}
