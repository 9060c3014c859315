package dev.hitbox.io.svg;

import static dev.hitbox.io.svg.ParsedSvg.example;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.hamcrest.Matchers.containsString;

import dev.hitbox.web.Service;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PicturesTest {
    @Test
    void anOverlapShowsItsContact() throws IOException {
        var drawing = ParsedSvg.of("overlap", "", example("overlap/two-boxes.json"));
        assertThat(drawing.texts("title")).containsExactly("Collision: overlapping");
        assertThat(drawing.texts("hit")).containsExactly("a", "b");
        double[] boxes = drawing.numbers("hit");
        double[] depth = drawing.numbers("depth");
        assertThat(depth[0]).as("b's left side").isEqualTo(boxes[8]);
        assertThat(depth[2]).as("a's right side").isEqualTo(boxes[2]);
    }

    @ParameterizedTest
    @CsvSource({"down, 1", "up, -1"})
    void yGrowsTheWayAsked(String yAxis, double sign) {
        double[] normal = ParsedSvg.of("overlap", "&yAxis=" + yAxis, """
                {"a": {"type": "circle", "x": 0, "y": 0, "r": 2}, "b": {"type": "circle", "x": 0, "y": 3, "r": 2}}""").numbers("normal");
        assertThat(Math.signum(normal[3] - normal[1])).isEqualTo(sign);
    }

    @ParameterizedTest
    @ValueSource(strings = {"pairs", "contacts", "count"})
    void pairsAreMarkedAtAnyDetail(String detail) throws IOException {
        var drawing = ParsedSvg.of("pairs", "&detail=" + detail, example("pairs/game-frame.json"));
        assertThat(drawing.texts("hit")).containsExactly("player", "coin", "laser", "drone", "ground");
        assertThat(drawing.texts("name")).hasSize(7);
        assertThat(drawing.styled("normal")).hasSize(3);
    }

    @Test
    void theReadmesPictureIsTheServices() throws IOException {
        assertThat(Service.shared()
                        .post("/v1/pairs?format=svg", example("pairs/game-frame.json"))
                        .asByteArray())
                .withFailMessage("Refresh docs/images/pairs.svg with the first command in docs/pictures.md.")
                .isEqualTo(Files.readAllBytes(Path.of("docs/images/pairs.svg")));
    }

    @Test
    void whatLiesOutsideABoundaryIsMarked() throws IOException {
        var drawing = ParsedSvg.of("pairs", "", example("pairs/outside.json"));
        assertThat(drawing.texts("title")).containsExactly("2 shapes not wholly inside");
        assertThat(drawing.texts("hit")).containsExactly("shed", "well");
    }

    @Test
    void aMatchingIsMarkedWithoutContacts() throws IOException {
        var drawing = ParsedSvg.of("pairs", "", example("pairs/match.json"));
        assertThat(drawing.texts("hit")).containsExactly("d2", "d3", "car", "person");
        assertThat(drawing.styled("normal")).isEmpty();
    }

    @Test
    void aSecondListIsMarkedApart() throws IOException {
        var drawing = ParsedSvg.of("pairs", "", example("pairs/detections.json"));
        assertThat(drawing.texts("probe")).containsExactly("cat", "dog");
        assertThat(drawing.texts("hit")).containsExactly("cat?", "cat");
    }

    @ParameterizedTest
    @ValueSource(strings = {"quadtree", "grid"})
    void cellsAreDrawnWhenAskedFor(String broadPhase) {
        assertThat(ParsedSvg.of("pairs", "&broadPhase=" + broadPhase, crowd(500))
                        .styled("cell"))
                .isEmpty();
        assertThat(ParsedSvg.of("pairs", "&cells=true&broadPhase=" + broadPhase, crowd(500))
                        .styled("cell"))
                .hasSizeGreaterThan(3)
                .allMatch(cell -> cell.getAttribute("data-cell").matches("([-+.e\\d]+ ?){4}"));
    }

    @Test
    void raysEndAtTheirHits() throws IOException {
        var drawing = ParsedSvg.of("raycast", "", example("raycast/line-of-sight.json"));
        assertThat(drawing.texts("hit")).containsExactly("crate", "pillar", "player");
        assertThat(drawing.texts("note")).contains("264");
        assertThat(drawing.styled("miss")).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"[1,0]", "[-1,0]", "[0,1]", "[0,-1]", "[1e-300,1e-300]"})
    void anEndlessRayEndsAtThePicturesEdge(String direction) {
        double[] ray = ParsedSvg.of(
                        "raycast", "", "{\"shapes\":[],\"rays\":[{\"origin\":[0,0],\"direction\":" + direction + "}]}")
                .numbers("miss");
        assertThat(Math.hypot(ray[2] - ray[0], ray[3] - ray[1])).isBetween(200.0, 500.0);
    }

    @Test
    void neighboursShowTheirGaps() throws IOException {
        var drawing = ParsedSvg.of("nearest", "", example("nearest/robot-clearance.json"));
        assertThat(drawing.texts("hit")).containsExactly("rack", "pallet", "column");
        assertThat(drawing.texts("note")).hasSize(3).startsWith("1.4");
    }

    @Test
    void aGapOverTheEdgeOfAWorldMapIsNotDrawnTheLongWay() {
        var drawing = ParsedSvg.of("nearest", "&coordinates=lonlat", """
                {"shapes": [{"type": "point", "x": 179.99, "y": -16.8}, {"type": "point", "x": 19, "y": 69},
                            {"type": "point", "x": -84, "y": 33}],
                 "queries": [{"shape": {"type": "point", "x": -179.9, "y": -16.8}}]}""");
        assertThat(drawing.styled("gap")).isEmpty();
        assertThat(drawing.styled("dot")).hasSize(2);
        assertThat(drawing.texts("note")).containsExactly("11730");
    }

    @Test
    void aMoversPathBendsAtEachHit() throws IOException {
        var drawing = ParsedSvg.of("move", "", example("move/land-and-slide.json"));
        assertThat(drawing.texts("hit")).containsExactly("tile-1", "ramp");
        double[] path = drawing.numbers("path");
        assertThat(path).hasSize(12);
        assertThat(path[5]).as("level along the floor").isEqualTo(path[7]);
        assertThat(path[11]).as("up the ramp").isLessThan(path[9]);
    }

    @Test
    void anyIdStaysText() {
        var drawing = ParsedSvg.of("pairs", "", """
                {"shapes": [{"type": "point", "x": 0, "y": 0, "id": "<b>R&D</b> ]]> \\"é🎱\\""},
                            {"type": "point", "x": 1, "y": 1, "id": "a\\u0000\\u001b\\u0085\\ud800b\\uffff"},
                            {"type": "point", "x": 2, "y": 2, "id": "%s"}]}""".formatted("🎱".repeat(500)));
        assertThat(drawing.texts("shape")).containsExactly("<b>R&D</b> ]]> \"é🎱\"", "a����b�", "🎱".repeat(39) + "…");
    }

    @ParameterizedTest
    @CsvSource({"1e-310, 0", "1e-9, 0", "1e14, 0", "1, 9e14", "0.0009765625, -1e9"})
    void aSceneLooksTheSameAtAnyScaleAndPlace(double scale, double offset) {
        assertThat(boxAndCircle(scale, offset)).containsExactly(boxAndCircle(1, 0), within(0.11));
    }

    private static double[] boxAndCircle(double unit, double offset) {
        return ParsedSvg.of("pairs", "", """
                {"shapes": [{"type": "aabb", "x": %s, "y": %s, "width": %s, "height": %s},
                            {"type": "circle", "x": %s, "y": %s, "radius": %s}]}""".formatted(offset, offset, 3 * unit, unit, offset + 5 * unit, offset, unit))
                .numbers("shape");
    }

    @Test
    void emptyScenesAndTinyShapesAreDrawn() {
        assertThat(ParsedSvg.of("pairs", "&cells", "{\"shapes\": []}").texts("title"))
                .containsExactly("0 colliding pairs");
        assertThat(ParsedSvg.of("pairs", "", "id,x,y,radius\nsun,0,0,1e6\ndust,2e6,0,1\n")
                        .texts("speck"))
                .containsExactly("dust");
    }

    @Test
    void aSceneTooLargeToDrawIsRefused() {
        Service.shared()
                .post("/v1/pairs?format=svg", crowd(70_000))
                .then()
                .statusCode(422)
                .contentType("application/problem+json")
                .body("detail", containsString("too large to draw"));
    }

    private static String crowd(int count) {
        var random = new Random(7);
        return IntStream.range(0, count)
                .mapToObj(i -> random.nextInt(count) + "," + random.nextInt(count) + "," + count / 400)
                .collect(Collectors.joining("\n", "x,y,radius\n", "\n"));
    }
}
