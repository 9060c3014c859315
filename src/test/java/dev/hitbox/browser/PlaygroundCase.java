package dev.hitbox.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.web.Service;
import io.restassured.path.json.JsonPath;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.openqa.selenium.Point;
import org.openqa.selenium.Rectangle;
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
    static final String REMEDY = SHOWN + ".remedy";
    private static final double MARGIN = 24;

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

    void takeRemedy(String remedy) {
        browser.all(REMEDY).get(browser.texts(REMEDY).indexOf(remedy)).click();
        awaitAnswers();
    }

    void pressFor(String path, String command) {
        browser.find("[data-path='" + path + "'] [name=" + command + "]").click();
    }

    void add(Path file) {
        browser.all(control("files")).get(0).sendKeys(file.toString());
    }

    Path write(String path, String text) throws IOException {
        Path file = folder.resolve(path);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    /** The pixel of the window that shows a point of the scene, while the stage frames these bounds with y down. */
    Point pixelOf(double x, double y, Bounds framed) {
        Rectangle stage = browser.find(STAGE).getRect();
        double scale =
                Math.min((stage.width - 2 * MARGIN) / framed.width(), (stage.height - 2 * MARGIN) / framed.height());
        return new Point(
                (int) Math.round(stage.x + stage.width / 2.0 + (x - (framed.minX() + framed.maxX()) / 2) * scale), (int)
                        Math.round(stage.y
                                + stage.height / 2.0
                                + (y - (framed.minY() + framed.maxY()) / 2) * scale
                                - browser.number("scrollY")));
    }

    /** The JSON of the request that the view shows. */
    JsonPath shownRequest() {
        String command = browser.text(CURL);
        return JsonPath.from(command.substring(command.indexOf('{'), command.lastIndexOf('}') + 1));
    }

    /** Holds back the answers of a route until the page's {@code release()} is called. */
    void delay(String route) {
        browser.driver.executeScript("""
                const [route, send] = [arguments[0], fetch];
                const released = new Promise((resolve) => (window.release = resolve));
                window.fetch = async (url, init) => {
                  if (url.includes(route)) await released;
                  return send(url, init);
                };
                """, route);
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
