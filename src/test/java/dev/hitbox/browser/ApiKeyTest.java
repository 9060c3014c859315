package dev.hitbox.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hitbox.web.Service;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

class ApiKeyTest extends BrowserCase {
    private static final String KEY = "a-key-for-this-test-alone";

    @Test
    void bothPagesCanSupplyAKey() {
        try (Service locked = Service.with("hitbox.api-keys=" + KEY)) {
            browser.open(locked.url());
            browser.awaitText(".problem[role=alert]", "Unauthorized");
            browser.find("#key").sendKeys(KEY, Keys.ENTER);
            browser.awaitText(".headline", "Collision");
            assertThat(browser.text(".curl")).contains("Bearer $HITBOX_KEY").doesNotContain(KEY);

            browser.open(locked.url() + "/swagger-ui.html");
            browser.find(".opblock-summary-control").click();
            assertThat(SwaggerUiTest.execute(browser)).isEqualTo("401");
            browser.awaitText(".live-responses-table", "press Authorize");
            browser.find("button.authorize").click();
            browser.find(".modal-ux input").sendKeys(KEY, Keys.ENTER);
            browser.find(".modal-ux .btn-done").click();
            browser.find("button.execute").click();
            browser.awaitText(".live-responses-table", "overlapping");
        }
    }
}
