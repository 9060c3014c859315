package dev.hitbox.io.svg;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Element;

class PathsPictureTest {
    @Test
    void conflictsAreMarkedWithTheirTimes() throws IOException {
        ParsedSvg picture = ParsedSvg.of("paths", "", ParsedSvg.example("paths/warehouse.json"));
        assertThat(picture.texts("title")).containsExactly("2 conflicts");
        assertThat(picture.texts("note")).containsExactly("9.55 to 10.8", "10.1 to 11.9");
        assertThat(picture.texts("name")).contains("forklift", "robot", "tug", "rack-4");
    }

    /** A browser ignores an animation whose key times fall, leave 0 to 1, or are not as many as its values. */
    @Test
    void everyAnimationIsOneThatBrowsersPlay() throws IOException {
        ParsedSvg picture = ParsedSvg.of("paths", "", ParsedSvg.example("paths/warehouse.json"));
        List<Element> animations = Stream.of("animate", "animateTransform")
                .flatMap(tag -> picture.tagged(tag).stream())
                .toList();
        assertThat(animations).hasSizeGreaterThan(12).allSatisfy(animation -> {
            assertThat(Stream.of(animation.getAttribute("keyTimes").split(";")).map(Double::valueOf))
                    .isSorted()
                    .startsWith(0.0)
                    .allMatch(time -> time <= 1)
                    .hasSameSizeAs(animation.getAttribute("values").split(";"));
        });
    }

    @Test
    void aMoverTurnsTheOtherWayOnThePageWhenYPointsUp() throws IOException {
        String request = ParsedSvg.example("paths/sword.json");
        assertThat(turnOfSword(ParsedSvg.of("paths", "", request))).contains(";150 ");
        assertThat(turnOfSword(ParsedSvg.of("paths", "&yAxis=up", request))).contains(";-150 ");
    }

    /** The first animation keeps its name level. */
    private static String turnOfSword(ParsedSvg picture) {
        return picture.tagged("animateTransform").get(1).getAttribute("values");
    }

    @Test
    void aScheduleWithoutLengthOrShapesIsDrawn() {
        assertThat(ParsedSvg.of("paths", "", "{\"movers\":[]}").texts("title")).containsExactly("0 conflicts");
        String instant = """
                {"movers": [{"shape": {"type": "compound", "parts": []}, "path": [{"time": 1, "x": 0, "y": 0}]},
                            {"shape": {"type": "point", "x": 0, "y": 0}, "path": [{"time": 1, "x": 0, "y": 0}]}],
                 "obstacles": [{"type": "circle", "x": 0, "y": 0, "radius": 1}]}""";
        assertThat(ParsedSvg.of("paths", "", instant).texts("title")).containsExactly("1 conflict");
    }
}
