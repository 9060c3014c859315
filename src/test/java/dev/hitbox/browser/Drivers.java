package dev.hitbox.browser;

import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.net.MalformedURLException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.openqa.selenium.ImmutableCapabilities;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.remote.RemoteWebDriver;

/** Starts the Chromium on the PATH or, given the address of a geckodriver as {@code -Dbrowser.geckodriver}, Firefox. */
final class Drivers {
    /** Every page loads into the same process, which keeps its compiled scripts. The browser's own pages are left out. */
    private static final List<String> ONE_RENDERER = List.of(
            "--disable-site-isolation-trials",
            "--renderer-process-limit=1",
            "--disable-features=BackForwardCache,RenderDocument,SpareRendererForSitePerProcess,"
                    + "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI");

    private Drivers() {}

    /** Without a browser the calling test is skipped or, with {@code -Dbrowser.required}, failed. */
    static RemoteWebDriver startOrSkip(Object test, Path downloads) throws MalformedURLException {
        String geckodriver = System.getProperty("browser.geckodriver");
        if (geckodriver != null) {
            return firefox(URI.create(geckodriver), downloads);
        }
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
        return chromium(chromium.get(), chromedriver.get(), downloads);
    }

    private static RemoteWebDriver chromium(File chromium, File chromedriver, Path downloads) {
        var options = new ChromeOptions()
                .setBinary(chromium)
                .addArguments("--headless", "--window-size=1280,1400", "--disable-gpu", "--disable-dev-shm-usage")
                .addArguments("--disable-quic", "--disable-background-networking", "--disable-component-update")
                .addArguments("--disable-sync", "--no-first-run", "--no-proxy-server")
                .addArguments(ONE_RENDERER)
                .setExperimentalOption("prefs", Map.of("download.default_directory", downloads.toString()));
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        var service = new ChromeDriverService.Builder().usingDriverExecutable(chromedriver);
        return new ChromeDriver(service.build(), options);
    }

    private static RemoteWebDriver firefox(URI geckodriver, Path downloads) throws MalformedURLException {
        var options = Map.of(
                "args", List.of("--headless", "--width=1280", "--height=1400"),
                "prefs",
                        Map.of(
                                "browser.download.folderList",
                                2,
                                "browser.download.dir",
                                downloads.toString(),
                                "browser.download.alwaysOpenPanel",
                                false));
        return new RemoteWebDriver(
                geckodriver.toURL(),
                new ImmutableCapabilities("browserName", "firefox", "moz:firefoxOptions", options));
    }

    private static Optional<File> onPath(String... names) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .flatMap(folder -> Stream.of(names).map(name -> new File(folder, name)))
                .filter(File::canExecute)
                .findFirst();
    }
}
