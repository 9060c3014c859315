package dev.hitbox.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.startsWith;

import dev.hitbox.io.Uploads;
import io.restassured.response.Response;
import io.restassured.specification.RequestSpecification;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

/** GeoJSON, COCO, WKT and Arrow on the routes. */
class FormatsTest {
    private static final File PARCELS = new File("examples/import/parcels.geojson");
    private static final File INSTANCES = new File("examples/import/instances.json");
    private static final File ARROW_BOXES = new File("src/test/resources/fuzz/arrow/boxes.arrows");
    private static final String YOLO = "columns=layer:1,cx:2,cy:3,w:4,h:5";

    @Test
    void geoJsonIsABodyOrAnyListOfShapes() throws IOException {
        post("/v1/pairs?fields=area", Files.readAllBytes(PARCELS.toPath()))
                .then()
                .body("pairs.idB", contains("12/2"), "pairs.area", contains(30));
        given().multiPart("shapes", PARCELS)
                .multiPart("queries", "wells.csv", "POINT (385 201)\n".getBytes(UTF_8))
                .post("/v1/nearest")
                .then()
                .body("results[0].hits.id", contains("12/2"));
    }

    @Test
    void aCsvOfDetectionsIsMatchedToCoco() {
        byte[] found =
                "group,layer,bb_x,bb_y,bb_w,bb_h,conf\n1,1,11,20,60,40,0.3\n1,1,15,20,60,40,0.9\n".getBytes(UTF_8);
        given().multiPart("shapes", "found.csv", found)
                .multiPart("against", INSTANCES)
                .post("/v1/pairs?match=greedy&layerPairs=same&minIou=0.5")
                .then()
                .body("pairs.a", contains(1), "unmatchedA", contains(0), "unmatchedB", contains(1));
    }

    @Test
    void labelsNeedNotHaveTheScoreOfTheDetections() {
        given().multiPart("shapes", "found.txt", "0 .5 .5 .2 .2 0.3\n0 .51 .5 .2 .2 0.9\n".getBytes(UTF_8))
                .multiPart("against", "labels.txt", "0 .5 .5 .2 .2\n".getBytes(UTF_8))
                .post("/v1/pairs?match=greedy&" + YOLO + ",score:6")
                .then()
                .body("pairs.a", contains(1), "unmatchedA", contains(0));
        given().multiPart("shapes", "found.csv", "x,y,w,h,p\n10,20,60,40,0.3\n15,20,60,40,0.9\n".getBytes(UTF_8))
                .multiPart("against", "labels.json", "[{\"image_id\":null,\"bbox\":[10,20,60,40]}]".getBytes(UTF_8))
                .post("/v1/pairs?match=greedy&scoreColumn=p")
                .then()
                .body("pairs.a", contains(1), "unmatchedA", contains(0));
        given().multiPart("shapes", "found.txt", "0 .5 .5 .2 .2\n".getBytes(UTF_8))
                .post("/v1/suppress?minIou=0.5&" + YOLO + ",score:6")
                .then()
                .statusCode(400);
    }

    @Test
    void anEmptyFileHasNoShapesIfItNeedsNoHeader() {
        given().multiPart("shapes", "found.txt", "0 .5 .5 .2 .2\n".getBytes(UTF_8))
                .multiPart("against", "labels.txt", new byte[0])
                .post("/v1/pairs?match=greedy&" + YOLO)
                .then()
                .body("unmatchedA", contains(0), "unmatchedB", empty());
        post("/v1/suppress?minIou=0.5&" + YOLO, "\n".getBytes(UTF_8)).then().body("kept", empty());
        given().multiPart("shapes", "found.csv", new byte[0])
                .post("/v1/pairs?columns=x:left,y:top")
                .then()
                .statusCode(400)
                .body("detail", startsWith("found.csv: The file is empty"));
    }

    @Test
    void sizesAlongTheAxesAreNotTakenForAPosition() {
        post("/v1/import", "x,y,x_size,sizeY\n0,0,4,2\n".getBytes(UTF_8))
                .then()
                .body("detail", containsString("columns=width:x_size,height:sizeY"));
    }

    @Test
    void aFileInTheWrongPartIsToldTheRightOne() {
        given().multiPart("file", PARCELS)
                .post("/v1/pairs")
                .then()
                .statusCode(400)
                .body("detail", containsString("shapes is missing. Add it, or upload a file in a part of that name"));
    }

    @Test
    void onlyAnOptionOfAnotherFormatDrawsAWarning() {
        post("/v1/pairs?invalid=skip&geometry=bbox", "{\"shapes\":[]}".getBytes(UTF_8))
                .then()
                .body("warnings", contains(containsString("geometry has no effect")));
    }

    @Test
    void aFaultNamesItsFileAndRecord() {
        given().multiPart("file", "lots.json", "{\"features\":[{\"geometry\":{\"type\":\"Point\"}}]}".getBytes(UTF_8))
                .post("/v1/import")
                .then()
                .statusCode(400)
                .body("detail", startsWith("lots.json /features/0/geometry: A Point needs coordinates"));
    }

    @Test
    void arrowBoxesGoStraightIntoTheScene() throws IOException {
        given().multiPart("shapes", "boxes.gz", Uploads.gzip(Files.readAllBytes(ARROW_BOXES.toPath())))
                .multiPart("against", "pin.csv", "x,y\n12.5,-5.75\n12.6,-5.75\n".getBytes(UTF_8))
                .post("/v1/pairs")
                .then()
                .body("pairs.a", contains(1), "pairs.b", contains(0));
    }

    /** The answer is read back as an import, which gives its cells as data. It has rows for several batches. */
    @Test
    void anArrowAnswerHasTheCellsOfTheCsvAnswer() {
        var boxes = new StringBuilder("id,x,y,w,h\n");
        for (int i = 0; i < 70; i++) {
            boxes.append(i % 3 == 0 ? "" : "é" + i)
                    .append(',')
                    .append(i / 7.0)
                    .append(",0,")
                    .append(20 - i % 9)
                    .append(",1\n");
        }
        byte[] body = boxes.toString().getBytes(UTF_8);
        Response arrow = post("/v1/pairs?detail=contacts&format=arrow", body);
        assertThat(arrow.contentType()).isEqualTo("application/vnd.apache.arrow.stream");
        String points = "/v1/import?columns=x:a,y:b";
        Response expected =
                post(points, post("/v1/pairs?detail=contacts&format=csv", body).asByteArray());
        assertThat(expected.asString()).contains("\"relation\":\"overlapping\"").hasSizeGreaterThan(500_000);
        assertThat(post(points, arrow.asByteArray()).asString()).isEqualTo(expected.asString());
    }

    @Test
    void anArrowAnswerCarriesWarningsInHeaders() {
        post("/v1/pairs?format=arrow", "x,y,size\n0,0,2\n".getBytes(UTF_8))
                .then()
                .statusCode(200)
                .header("Hitbox-Warning", containsString("read as points"));
    }

    private static Response post(String path, byte[] body) {
        return given().contentType("application/octet-stream").body(body).post(path);
    }

    private static RequestSpecification given() {
        return Service.shared().given();
    }
}
