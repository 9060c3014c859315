package dev.hitbox.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hitbox.web.Service;
import java.io.IOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInfo;

/** A test in a real browser. Whatever else it checks, the page may log no error and fetch nothing from elsewhere. */
abstract class BrowserCase {
    Browser browser;

    @BeforeEach
    void findBrowser(TestInfo test) throws IOException {
        browser = Browser.orSkip(getClass().getSimpleName() + "." + test.getDisplayName());
    }

    @AfterEach
    void thePageWasWellBehaved() {
        if (browser != null) {
            assertThat(browser.errors()).isEmpty();
            assertThat(browser.driver.executeScript("return performance.getEntriesByType('resource')"
                            + ".map(each => each.name).filter(url => new URL(url).origin !== origin).join()"))
                    .isEqualTo("");
        }
    }

    void open(String path) {
        browser.open(Service.shared().url() + path);
    }
}
