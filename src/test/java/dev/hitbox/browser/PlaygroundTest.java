package dev.hitbox.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hitbox.web.Service;
import io.restassured.path.json.JsonPath;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

class PlaygroundTest extends BrowserCase {
    private static final String SHOWN = ".view:not([hidden]) ";
    private static final String HEADLINE = SHOWN + ".headline";
    private static final String SUMMARY = SHOWN + ".summary";

    @TempDir
    Path folder;

    @Test
    void draggingAShapeChangesTheVerdict() {
        open("/");
        browser.awaitText(SUMMARY, "ball overlaps crate");
        assertThat(browser.all(SHOWN + ".shape.hit")).hasSize(2);

        new Actions(browser.driver)
                .dragAndDropBy(browser.find(".shape.circle"), 70, -70)
                .perform();
        browser.awaitText(HEADLINE, "No collision");
        assertThat(browser.all(SHOWN + ".shape.hit")).isEmpty();
    }

    @Test
    void everyTypeOfShapeCanBeAddedMovedAndRemovedByKeyboard() {
        open("/");
        List<String> types = List.of("aabb", "circle", "obb", "capsule", "polygon", "segment", "polyline", "point");
        for (String type : types) {
            browser.find("button[value=" + type + "]").sendKeys(Keys.ENTER);
            browser.awaitText(SUMMARY, type + "-");
        }
        int x = Integer.parseInt(browser.find("input[name=x]").getDomProperty("value"));
        new Actions(browser.driver).sendKeys(Keys.ARROW_RIGHT, Keys.ARROW_RIGHT).perform();
        browser.awaitText("#curl", "\"id\":\"point-8\",\"x\":" + (x + 20));
        new Actions(browser.driver).sendKeys(Keys.DELETE).perform();
        browser.awaitText("legend", "polyline-7");
        assertThat(browser.all(".shape.point")).isEmpty();
    }

    @Test
    void aRefusalShowsInTheApisWordsUntilItIsMended() {
        open("/");
        browser.find("input[name=radius]").sendKeys(Keys.HOME, "-");
        browser.awaitText(HEADLINE, "No verdict");
        assertThat(browser.find("#problem").getText())
                .contains("radius")
                .contains(JsonPath.from(browser.text("#answer")).getString("detail"));

        browser.find("input[name=radius]").sendKeys(Keys.BACK_SPACE);
        browser.awaitText(HEADLINE, "Collision");
        assertThat(browser.all("#problem[hidden]")).hasSize(1);
    }

    @Test
    void theCopiedCommandGivesTheAnswerShown() throws Exception {
        open("/");
        browser.awaitText(HEADLINE, "Collision");
        assertThat(runCopiedCommand().getMap(""))
                .isEqualTo(JsonPath.from(browser.text("#answer")).getMap(""));
    }

    @Test
    void pairsShowTheCellsAndTheChecksSaved() {
        open("/#pairs");
        browser.awaitText(HEADLINE, "colliding pairs");
        String pairs = browser.text(HEADLINE);
        assertThat(browser.text(SHOWN + "dl")).contains("N(N−1)/2179,700").doesNotContain("checks made179,700");
        assertThat(browser.all(".cells path")).hasSizeGreaterThan(1);

        browser.choose("select[name=broadPhase]", "bruteForce");
        browser.awaitText(SHOWN + "dl", "checks made179,700");
        assertThat(browser.text(HEADLINE)).isEqualTo(pairs);
    }

    @Test
    void aSimulationStepsPlaysAndPauses() {
        open("/#simulation");
        browser.awaitText(HEADLINE, "Step 0");
        assertThat(browser.all(SHOWN + ".shape.circle")).hasSize(8);
        browser.find("button[name=step]").click();
        browser.awaitText(HEADLINE, "Step 1");

        browser.choose("select[name=scene]", "pool break");
        browser.choose("select[name=solver]", "textbook");
        browser.awaitText("#curl", "\"solver\": \"textbook\"");
        browser.find("button[name=play]").click();
        browser.await("a collision", () -> !browser.text(SUMMARY).startsWith("0 "));
        browser.find("button[name=play]").click();
        browser.awaitText("button[name=play]", "Play");
        browser.find("button[name=reset]").click();
        browser.awaitText(HEADLINE, "Step 0");
    }

    @Test
    void aChosenTableIsDrawnAndItsTextStaysText() throws Exception {
        Path table = folder.resolve("Ann's plan, v2.csv");
        Files.writeString(table, "id,x,y,radius\n<b>one</b>,0,0,2\ntwo,3,0,2\nfar,9,9,1\n");
        open("/#files");
        browser.all("input[type=file]").get(0).sendKeys(table.toString());
        browser.awaitPicture(".drop img");
        assertThat(browser.text(HEADLINE)).isEqualTo("1 colliding pair");
        assertThat(browser.text(SHOWN + "dt")).isEqualTo("<b>one</b>");
        assertThat(runCopiedCommand().getString("pairs[0].idB")).isEqualTo("two");
    }

    @Test
    void aMapMayBeDroppedOnAnyView() throws IOException {
        open("/");
        browser.driver.executeScript("""
                const dataTransfer = new DataTransfer();
                dataTransfer.items.add(new File([arguments[0]], "level.tmx"));
                document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
                """, Files.readString(Path.of("examples/import/level.tmx")));
        browser.awaitPicture(".drop img");
        assertThat(browser.text("#curl")).contains("level.tmx");
    }

    @Test
    void noViewIsWiderThanAPhone() {
        browser.driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", 340, "height", 700, "deviceScaleFactor", 1, "mobile", false));
        try {
            open("/");
            for (String view : List.of("files", "simulation", "pairs", "overlap")) {
                browser.find("nav a[href='#" + view + "']").click();
                browser.await(
                        view,
                        () -> !browser.text("#" + view + "-view:not([hidden]) .headline")
                                .isEmpty());
                assertThat((Long) browser.driver.executeScript("return document.documentElement.scrollWidth"))
                        .as(view)
                        .isLessThanOrEqualTo(340);
            }
        } finally {
            browser.driver.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
        }
    }

    /** Presses the button, and gives what the clipboard then holds to a shell. */
    private JsonPath runCopiedCommand() throws IOException, InterruptedException {
        browser.driver.setPermission("clipboard-read", "granted");
        browser.find("#copy").click();
        browser.awaitText("#copy", "Copied");
        String command = (String) browser.driver.executeScript("return navigator.clipboard.readText()");
        assertThat(command).startsWith("curl -sS '" + Service.shared().url());
        var shell = new ProcessBuilder("sh", "-c", command)
                .directory(folder.toFile())
                .redirectErrorStream(true);
        shell.environment().put("no_proxy", "127.0.0.1");
        Process process = shell.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return JsonPath.from(output);
    }
}
