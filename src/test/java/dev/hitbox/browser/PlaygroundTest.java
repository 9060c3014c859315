package dev.hitbox.browser;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What holds across the playground's views. */
class PlaygroundTest extends PlaygroundCase {
    @Test
    void aHiddenViewsLateAnswerDisturbsNoOther() throws Exception {
        openView("overlap");
        browser.driver.executeScript("""
                const send = fetch;
                const released = new Promise((resolve) => (window.release = resolve));
                window.fetch = async (url, init) => {
                  if (url.includes("simulation")) await released;
                  return send(url, init);
                };
                """);
        switchTo("simulation");
        switchTo("overlap");
        browser.driver.executeScript("release()");
        browser.awaitText("#simulation-view .answer", "bodies");
        assertThat(runCopiedCommand().getString("relation")).isEqualTo("overlapping");

        switchTo("simulation");
        assertThat(paintedShare()).isGreaterThan(0.01);
    }

    @Test
    void afterBackTheControlsAgreeWithTheFigures() {
        openView("pairs");
        browser.choose(control("broadPhase"), "bruteForce");
        browser.awaitText(FACTS, "checks made179,700");
        // A page that listens for this is loaded anew on Back, and it is then that a browser restores controls.
        browser.driver.executeScript("addEventListener('unload', () => {})");
        browser.driver.get("about:blank");
        browser.driver.navigate().back();
        awaitAnswers();
        assertThat(browser.text(CURL)).contains("\"broadPhase\": \"" + browser.value(control("broadPhase")));
    }

    @Test
    void noViewIsWiderThanAPhoneAndARefusalCoversNothing() throws Exception {
        // A frame, since no desktop browser's window is this narrow.
        open("/#files");
        browser.driver.executeScript(
                "document.body.innerHTML = '<iframe src=index.html width=320 height=1000></iframe>'");
        browser.driver.switchTo().frame(0);
        for (String view : List.of("pairs", "separate", "paths", "simulation", "overlap", "files")) {
            switchTo(view);
            awaitAnswers();
            assertThat(overflow()).as(view).isZero();
        }
        var table = Files.writeString(folder.resolve("wide".repeat(30) + ".csv"), "long".repeat(99) + ",b\n1,2\n");
        browser.all(control("files")).get(0).sendKeys(table.toString());
        browser.find(SHOWN + ".problem");
        assertThat(overflow()).isZero();
        press("sample");
        browser.awaitText(HEADLINE, "1 colliding pair");
        assertThat(overflow()).isZero();
    }

    private double overflow() {
        return browser.number("document.documentElement.scrollWidth - document.documentElement.clientWidth");
    }
}
