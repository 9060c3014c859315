package dev.hitbox.browser;

import static org.assertj.core.api.Assertions.assertThat;

import io.restassured.path.json.JsonPath;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** The views that show a made-up scene or one of the API's examples. */
class SceneViewsTest extends PlaygroundCase {
    @Test
    void pairsShowTheCellsAndTheChecksSaved() {
        openView("pairs");
        String pairs = browser.text(HEADLINE);
        assertThat(pairs).endsWith("colliding pairs");
        assertThat(browser.text(FACTS)).contains("N(N−1)/2179,700").doesNotContain("checks made179,700");
        assertThat(browser.text(KEY)).contains("cell");

        browser.choose(control("broadPhase"), "bruteForce");
        browser.awaitText(FACTS, "checks made179,700");
        assertThat(browser.text(HEADLINE)).isEqualTo(pairs);
    }

    @Test
    void shapesAreSeparatedAnewWhenOneIsMoved() throws Exception {
        openView("separate");
        assertThat(browser.text(HEADLINE)).isEqualTo("Separated");
        assertThat(browser.text(FACTS)).contains("Airport(0, 0)");

        browser.find(STAGE).sendKeys("p", Keys.ARROW_UP.toString().repeat(7));
        browser.awaitText(FACTS, "Airport(0, 3)");
        assertThat(runCopiedCommand().getBoolean("separated")).isTrue();
    }

    @Test
    void theSliderAndTheListLeadToAConflict() throws Exception {
        openView("paths");
        assertThat(browser.text(HEADLINE)).isEqualTo("2 conflicts");
        assertThat(browser.text(KEY)).doesNotContain("in conflict now");

        browser.find(SHOWN + ".choices button").click();
        assertThat(browser.text(control("now"))).isEqualTo("9.55");
        assertThat(browser.text(KEY)).contains("in conflict now");
        browser.find(control("time")).sendKeys(Keys.END);
        assertThat(browser.text(KEY)).doesNotContain("in conflict now");
        assertThat(runCopiedCommand().getList("conflicts")).hasSize(2);
    }

    @Test
    void aSimulationStepsPlaysAndPauses() throws Exception {
        openView("simulation");
        assertThat(browser.text(HEADLINE)).isEqualTo("Step 0");
        assertThat(runCopiedCommand().getInt("steps")).isEqualTo(120);
        press("step");
        browser.awaitText(HEADLINE, "Step 1");

        browser.choose(control("solver"), "textbook");
        browser.awaitText(CURL, "\"solver\": \"textbook\"");
        assertThat(browser.text("#solver-note")).contains("tutorials");
        press("play");
        browser.await("some steps", () -> !browser.text(HEADLINE).equals("Step 0"));
        press("play");
        browser.awaitText(control("play"), "Play");
        press("reset");
        browser.awaitText(HEADLINE, "Step 0");
    }

    @Test
    void playEndsOnceTheBulletHasLeft() {
        openView("simulation");
        browser.choose(control("scene"), "bullet");
        awaitAnswers();
        browser.choose(control("solver"), "discrete");
        awaitAnswers();
        press("play");
        browser.awaitText(SUMMARY, "has left the scene");
        assertThat(browser.text(control("play"))).isEqualTo("Play");
    }

    @Test
    void aDragThrowsARigidBody() {
        openView("simulation");
        browser.choose(control("scene"), "pyramid");
        awaitAnswers();
        assertThat(browser.value(control("solver"))).isEqualTo("rigid");

        browser.act()
                .moveToElement(browser.find(STAGE), 0, 0)
                .clickAndHold()
                .moveByOffset(0, -100)
                .perform();
        browser.awaitText(KEY, "throw");
        browser.driver.executeScript("""
                const send = fetch;
                window.fetch = (url, init) => ((window.firstBody ??= init.body), send(url, init));""");
        browser.act().release().perform();
        browser.await("some steps", () -> !browser.text(HEADLINE).equals("Step 0"));
        var request = JsonPath.from((String) browser.driver.executeScript("return firstBody.text()"));
        assertThat(request.getList("bodies.velocity.findAll { it.y < -1 }.x")).containsExactly(0);
    }
}
