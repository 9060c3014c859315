package dev.hitbox.browser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.hitbox.web.Service;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import org.junit.jupiter.api.Test;

class AnimationTest extends BrowserCase {
    @Test
    void aBodyCrossesThePictureAsItPlays() {
        String picture =
                Service.shared().post("/v1/simulation/step?format=svg", """
                {"bodies": [{"shape": {"type": "circle", "x": 1, "y": 1, "radius": 1}, "velocity": [2, 0]}],
                 "bounds": {"minX": 0, "minY": 0, "maxX": 10, "maxY": 2}, "dt": 0.5, "steps": 8}""").asString();
        browser.open("data:image/svg+xml;base64,"
                + Base64.getEncoder().encodeToString(picture.getBytes(StandardCharsets.UTF_8)));
        assertThat(shareOfTheWayAt(0)).isCloseTo(0.1, within(0.005));
        assertThat(shareOfTheWayAt(3.99)).isCloseTo(0.9, within(0.005));
    }

    private double shareOfTheWayAt(double seconds) {
        return ((Number) browser.driver.executeScript("""
                document.documentElement.pauseAnimations();
                document.documentElement.setCurrentTime(arguments[0]);
                const [ball, walls] = [".shape", ".walls"].map(css => document.querySelector(css).getBoundingClientRect());
                return (ball.x + ball.width / 2 - walls.x) / walls.width;
                """, seconds)).doubleValue();
    }
}
