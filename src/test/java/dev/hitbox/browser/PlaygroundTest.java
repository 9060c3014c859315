package dev.hitbox.browser;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Rectangle;

/** What holds across the playground's views. */
class PlaygroundTest extends PlaygroundCase {
    @Test
    void aHiddenViewsLateAnswerDisturbsNoOther() throws Exception {
        openView("overlap");
        delay("simulation");
        switchTo("simulation");
        switchTo("overlap");
        browser.driver.executeScript("release()");
        browser.awaitText("#simulation-view .answer", "bodies");
        assertThat(runCopiedCommand().getList("pairs.relation")).containsExactly("overlapping");

        switchTo("simulation");
        assertThat(paintedShare()).isGreaterThan(0.01);
    }

    @Test
    void aSlowAnswerIsSaidToBeAwaited() {
        openView("overlap");
        delay("pairs");
        browser.choose(control("touching"), "include");
        assertThat(browser.find(SHOWN + ".wait").getText()).startsWith("Waiting");
        browser.driver.executeScript("release()");
        awaitAnswers();
        assertThat(browser.all(SHOWN + ".wait").get(0).isDisplayed()).isFalse();
    }

    @Test
    void afterBackTheControlsAgreeWithTheFigures() {
        openView("pairs");
        browser.choose(control("broadPhase"), "bruteForce");
        browser.awaitText(FACTS, "checks made79,800");
        // A page that listens for this is loaded anew on Back, and it is then that a browser restores controls.
        browser.driver.executeScript("addEventListener('unload', () => {})");
        browser.driver.get("about:blank");
        browser.driver.navigate().back();
        awaitAnswers();
        assertThat(browser.text(CURL)).contains("\"broadPhase\": \"" + browser.value(control("broadPhase")));
    }

    @Test
    void everyViewFitsAPhoneWithItsVerdictOnTheFirstScreen() throws Exception {
        // A frame, since no desktop browser's window is this narrow.
        open("/#files");
        browser.driver.executeScript(
                "document.body.innerHTML = '<iframe src=index.html width=320 height=568></iframe>'");
        browser.driver.switchTo().frame(0);
        for (String view : List.of("pairs", "separate", "paths", "simulation", "overlap", "tracks", "files")) {
            switchTo(view);
            awaitAnswers();
            assertThat(overflow()).as(view).isZero();
            assertThat(bottomOf(HEADLINE)).as(view).isBetween(0, 568);
        }
        var table = Files.writeString(folder.resolve("wide".repeat(30) + ".csv"), "long".repeat(99) + ",b\n1,2\n");
        browser.all(control("files")).get(0).sendKeys(table.toString());
        browser.find(SHOWN + ".problem");
        assertThat(overflow()).isZero();
        press("sample");
        browser.awaitText(HEADLINE, "1 colliding pair");
        assertThat(overflow()).isZero();
    }

    private int bottomOf(String css) {
        Rectangle box = browser.find(css).getRect();
        return box.y + box.height;
    }

    private double overflow() {
        return browser.number("document.documentElement.scrollWidth - document.documentElement.clientWidth");
    }
}
