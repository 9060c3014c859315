package dev.hitbox.browser;

import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.logging.Level;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.support.ui.Select;
import org.openqa.selenium.support.ui.WebDriverWait;

/** The headless Chromium on the PATH, started once. Lookups wait for the page, so that tests need no sleeps. */
final class Browser {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static Browser shared;

    final ChromeDriver driver;

    private Browser(File chromium, File chromedriver) {
        var options = new ChromeOptions()
                .setBinary(chromium)
                .addArguments("--headless", "--window-size=1280,1200", "--disable-gpu", "--disable-dev-shm-usage")
                .addArguments("--disable-quic", "--disable-background-networking", "--disable-component-update")
                .addArguments("--disable-sync", "--no-first-run", "--no-proxy-server");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(chromedriver)
                        .build(),
                options);
        Runtime.getRuntime().addShutdownHook(new Thread(driver::quit));
    }

    /** Without a browser the calling test is skipped or, with {@code -Dbrowser.required}, failed. */
    static synchronized Browser orSkip(Object test) {
        Optional<File> chromium = onPath("chromium", "chromium-browser", "google-chrome");
        Optional<File> chromedriver = onPath("chromedriver");
        if (chromium.isEmpty() || chromedriver.isEmpty()) {
            String reason = test + ": it needs chromium and chromedriver on the PATH.";
            if (Boolean.getBoolean("browser.required")) {
                fail("Cannot run " + reason);
            }
            System.out.println("Skipped " + reason);
            abort(reason);
        }
        if (shared == null) {
            shared = new Browser(chromium.get(), chromedriver.get());
        }
        return shared;
    }

    private static Optional<File> onPath(String... names) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .flatMap(folder -> Stream.of(names).map(name -> new File(folder, name)))
                .filter(File::canExecute)
                .findFirst();
    }

    /** Loads the page afresh, even if only its fragment differs from the last. */
    void open(String url) {
        driver.get("about:blank");
        errors();
        driver.get(url);
    }

    WebElement find(String css) {
        await(css, () -> all(css).stream().anyMatch(WebElement::isDisplayed));
        return all(css).stream().filter(WebElement::isDisplayed).findFirst().orElseThrow();
    }

    List<WebElement> all(String css) {
        return driver.findElements(By.cssSelector(css));
    }

    String text(String css) {
        return (String) driver.executeScript("return document.querySelector(arguments[0])?.textContent ?? ''", css);
    }

    void awaitText(String css, String part) {
        await("'" + part + "' in " + css, () -> text(css).contains(part));
    }

    void awaitPicture(String css) {
        await(css + " to load", () -> !"0".equals(find(css).getDomProperty("naturalWidth")));
    }

    void choose(String css, String option) {
        new Select(find(css)).selectByContainsVisibleText(option);
    }

    void await(String what, BooleanSupplier condition) {
        new WebDriverWait(driver, PATIENCE, Duration.ofMillis(30))
                .ignoring(StaleElementReferenceException.class)
                .withMessage(() -> what + "\nThe page says:\n"
                        + driver.findElement(By.tagName("body")).getText())
                .until(unused -> condition.getAsBoolean());
    }

    /** The console's errors since the last call, other than the API's refusals. */
    List<String> errors() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .filter(entry -> entry.getLevel().equals(Level.SEVERE))
                .map(LogEntry::getMessage)
                .filter(message -> !message.matches(".*/v1/.*status of 4\\d\\d.*"))
                .toList();
    }
}
