package dev.hitbox.io.svg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.hamcrest.Matchers.equalTo;

import dev.hitbox.web.Service;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SimulationPictureTest {
    private static final String ROUTE = "simulation/step";

    /** The ball slows by 1 a step, from 10, and enters the hole in step 4. */
    private static final String PUTT = """
            {"bodies": [{"shape": {"type": "circle", "id": "ball", "x": 0, "y": 0, "radius": 1}, "velocity": [10, 0]}],
             "sinks": [{"type": "aabb", "x": 28, "y": -2, "width": 4, "height": 4}],
             "dt": 1, "steps": 10, "deceleration": 1}""";

    @Test
    void snapshotsSpanTheRun() {
        assertThat(ParsedSvg.of(ROUTE, "&snapshots=4", PUTT).texts("moment"))
                .containsExactly("step 0 · time 0", "step 3 · time 3", "step 7 · time 7", "step 10 · time 10");
    }

    @Test
    void snapshotsSpanOnlyTheStepsTakenBeforeRest() {
        var drawing = ParsedSvg.of(ROUTE, "&snapshots=3&untilRest=true&steps=100000", PUTT);
        assertThat(drawing.texts("moment")).containsExactly("step 0 · time 0", "step 2 · time 2", "step 4 · time 4");
        assertThat(drawing.texts("shape")).filteredOn("ball"::equals).hasSize(2);
    }

    @Test
    void aLongRunIsAnimatedWithFewerFrames() {
        var drawing = ParsedSvg.of(ROUTE, "&steps=50000", PUTT);
        assertThat(drawing.tagged("animateTransform")
                        .get(0)
                        .getAttribute("values")
                        .split(";"))
                .hasSizeBetween(1000, 1200);
        assertThat(drawing.tagged("animate").get(0).getAttribute("values"))
                .startsWith("1;")
                .endsWith(";.25");
    }

    @ParameterizedTest
    @CsvSource({"down,90", "up,-90"})
    void aRigidBodyTurnsAboutItsCentroid(String yAxis, double degrees) {
        String spinning = """
                {"solver": "rigid", "dt": 0.5, "steps": 2, "bodies": [{"angleDegrees": 30, "degreesPerSecond": 90,
                 "shape": {"type": "circle", "x": 7, "y": 7, "radius": 1}, "position": [0, 0]}]}""";
        var drawing = ParsedSvg.of(ROUTE, "&yAxis=" + yAxis, spinning);
        String[] last = drawing.tagged("animateTransform")
                .get(0)
                .getAttribute("values")
                .split(";", -1)[2]
                .split(" ", -1);
        double[] drawn = drawing.numbers("shape");
        double[] spoke = Arrays.copyOfRange(drawn, drawn.length - 4, drawn.length);
        assertThat(Stream.of(last).mapToDouble(Double::parseDouble).toArray())
                .containsExactly(degrees, spoke[0], spoke[1]);
        assertThat(Math.toDegrees(Math.atan2(spoke[3] - spoke[1], spoke[2] - spoke[0])))
                .isCloseTo(degrees / 3, within(0.1));
    }

    @Test
    void aBatchShowsThePathAndTheEndOfEachVariant() throws IOException {
        var drawing = ParsedSvg.of("simulation/batch", "", ParsedSvg.example("simulation-batch/putts.json"));
        assertThat(drawing.styled("ghost")).hasSize(5);
        assertThat(drawing.texts("hit")).containsExactly("#0", "#1", "#2", "#3", "#4");
        assertThat(drawing.texts("zone")).containsExactly("sand", "hole");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "25", "2.5", "many"})
    void aBadNumberOfSnapshotsIsRefused(String snapshots) {
        Service.shared()
                .post("/v1/" + ROUTE + "?format=svg&snapshots=" + snapshots, PUTT)
                .then()
                .statusCode(400)
                .body("errors[0].pointer", equalTo("/snapshots"));
    }
}
