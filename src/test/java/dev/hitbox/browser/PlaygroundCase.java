package dev.hitbox.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hitbox.web.Service;
import io.restassured.path.json.JsonPath;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

/** A test of the playground. Its selectors are of the view that is shown. */
abstract class PlaygroundCase extends BrowserCase {
    static final String SHOWN = ".view:not([hidden]) ";
    static final String HEADLINE = SHOWN + ".headline";
    static final String SUMMARY = SHOWN + ".summary";
    static final String FACTS = SHOWN + ".report dl";
    static final String STAGE = SHOWN + ".surface";
    static final String KEY = SHOWN + ".legend";
    static final String CURL = SHOWN + ".curl";

    /** Where copied commands are run. */
    @TempDir
    Path folder;

    static String control(String name) {
        return SHOWN + "[name=" + name + "]";
    }

    void press(String name) {
        browser.find(control(name)).click();
    }

    void openView(String name) {
        open("/#" + name);
        awaitAnswers();
    }

    void switchTo(String view) {
        browser.find("nav a[href='#" + view + "']").click();
        browser.find("#" + view + "-view");
    }

    void awaitAnswers() {
        browser.find(SHOWN.trim() + "[aria-busy=false]");
    }

    /** The share of the stage that is painted, once the next frame is. */
    double paintedShare() {
        return ((Number) browser.driver.executeAsyncScript("""
                const [canvas, done] = arguments;
                requestAnimationFrame(() => setTimeout(() => {
                  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
                  done(new Uint32Array(data.buffer).filter(Boolean).length / (canvas.width * canvas.height));
                }));
                """, browser.find(STAGE + " canvas"))).doubleValue();
    }

    /** Presses the button, and gives what the clipboard then holds to a shell. */
    JsonPath runCopiedCommand() throws IOException, InterruptedException {
        browser.find(SHOWN + ".copy").click();
        browser.awaitText(SHOWN + ".copy", "Copied");
        String command = pasted();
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

    private String pasted() {
        var field = (WebElement)
                browser.driver.executeScript("return document.body.appendChild(document.createElement('textarea'))");
        field.sendKeys(Keys.chord(Keys.CONTROL, "v"));
        return field.getDomProperty("value");
    }
}
