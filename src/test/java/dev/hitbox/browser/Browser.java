package dev.hitbox.browser;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.WindowType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.interactions.Sequence;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.remote.RemoteWebDriver;
import org.openqa.selenium.support.ui.WebDriverWait;

/** A headless browser, started once. Lookups wait for the page, so that tests need no sleeps. */
final class Browser {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static Browser shared;

    final RemoteWebDriver driver;
    private final Path downloads;
    private boolean hasPinched;

    private Browser(Object test) throws IOException {
        downloads = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "downloads");
        driver = Drivers.startOrSkip(test, downloads);
        Runtime.getRuntime().addShutdownHook(new Thread(driver::quit));
    }

    static synchronized Browser orSkip(Object test) throws IOException {
        if (shared == null) {
            shared = new Browser(test);
        }
        return shared;
    }

    boolean isChromium() {
        return driver instanceof ChromeDriver;
    }

    /** Loads the page afresh, even if only its fragment differs from the last. */
    void open(String url) {
        if (hasPinched) {
            replaceTab();
        }
        driver.get("about:blank");
        errors();
        driver.get(url);
    }

    void pinch(Sequence finger, Sequence other) {
        driver.perform(List.of(finger, other));
        hasPinched = true;
    }

    /** Under Chromium's driver, a tab that has seen two fingers loses the taps on its later pages. */
    private void replaceTab() {
        String old = driver.getWindowHandle();
        String fresh = driver.switchTo().newWindow(WindowType.TAB).getWindowHandle();
        driver.switchTo().window(old).close();
        driver.switchTo().window(fresh);
        hasPinched = false;
    }

    WebElement find(String css) {
        String script = "return [...document.querySelectorAll(arguments[0])].find(each => each.checkVisibility())";
        return until(css, () -> (WebElement) driver.executeScript(script, css));
    }

    List<WebElement> all(String css) {
        return driver.findElements(By.cssSelector(css));
    }

    String text(String css) {
        return (String) driver.executeScript("return document.querySelector(arguments[0])?.textContent ?? ''", css);
    }

    List<String> texts(String css) {
        var texts = (List<?>) driver.executeScript(
                "return [...document.querySelectorAll(arguments[0])].map(each => each.textContent)", css);
        return texts.stream().map(String::valueOf).toList();
    }

    String value(String css) {
        return find(css).getDomProperty("value");
    }

    double number(String expression) {
        return ((Number) driver.executeScript("return " + expression)).doubleValue();
    }

    /** Replaces a field's text. */
    void type(String css, String text) {
        WebElement field = find(css);
        field.sendKeys(Keys.CONTROL, "a");
        field.sendKeys(text);
    }

    /** Replaces a field's text in one edit, for a page that is slow to redraw after each key. */
    void paste(String css, String text) {
        driver.executeScript("""
                arguments[0].focus();
                arguments[0].select();
                document.execCommand("insertText", false, arguments[1]);""", find(css), text);
    }

    Actions act() {
        return new Actions(driver, Duration.ZERO);
    }

    /** Presses a button, and gives the text of the file that it saves. */
    String download(String css) throws IOException {
        find(css).click();
        await("a download", () -> downloaded().findAny().isPresent());
        Path file = downloaded().findAny().orElseThrow().toPath();
        String text = Files.readString(file);
        Files.delete(file);
        return text;
    }

    /** A file that is still being written is empty, hidden, or has a suffix of the browser's. */
    private Stream<File> downloaded() {
        return Stream.of(Objects.requireNonNull(downloads.toFile().listFiles()))
                .filter(file -> file.length() > 0 && !file.getName().matches("\\..*|.*\\.(crdownload|part)"));
    }

    void awaitText(String css, String part) {
        await("'" + part + "' in " + css, () -> text(css).contains(part));
    }

    void awaitPicture(String css) {
        await(css + " to load", () -> !"0".equals(find(css).getDomProperty("naturalWidth")));
    }

    void choose(String css, String option) {
        String script = "return [...arguments[0].options].find(each => each.text.includes(arguments[1]))";
        until(option + " in " + css, () -> (WebElement) driver.executeScript(script, find(css), option))
                .click();
    }

    void await(String what, BooleanSupplier condition) {
        until(what, condition::getAsBoolean);
    }

    private <T> T until(String what, Supplier<T> found) {
        return new WebDriverWait(driver, PATIENCE, Duration.ofMillis(20))
                .ignoring(StaleElementReferenceException.class)
                .withMessage(() -> what + "\nThe page says:\n"
                        + driver.findElement(By.tagName("body")).getText())
                .until(unused -> found.get());
    }

    /** The console's errors since the last call, other than the API's refusals. Only Chromium's driver tells them. */
    List<String> errors() {
        if (!isChromium()) {
            return List.of();
        }
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .filter(entry -> entry.getLevel().equals(Level.SEVERE))
                .map(LogEntry::getMessage)
                .filter(message -> !message.matches(".*/v1/.*status of 4\\d\\d.*"))
                .toList();
    }
}
