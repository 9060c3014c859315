package dev.hitbox.browser;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.support.ui.Select;

class SwaggerUiTest extends BrowserCase {
    private static final String STATUS = ".live-responses-table tbody .response-col_status";

    @Test
    void executeWorksOnEveryRoute() {
        open("/swagger-ui.html");
        browser.find(".opblock");
        List<WebElement> routes = browser.all(".opblock-summary-control");
        assertThat(routes).hasSize(8);
        for (WebElement route : routes) {
            route.click();
            assertThat(execute(browser)).as(route.getText()).isEqualTo("200");
            route.click();
            browser.await("the route to close", () -> browser.all(STATUS).isEmpty());
        }
    }

    @Test
    void eachMediaTypeBringsItsOwnExample() {
        open("/swagger-ui.html");
        browser.find("#operations-Files-importShapes .opblock-summary-control").click();
        browser.choose(".body-param-content-type select", "tmx");
        browser.await(
                "the map",
                () -> browser.find("textarea").getDomProperty("value").contains("<map"));
        assertThat(execute(browser)).isEqualTo("200");
    }

    @Test
    void anSvgAnswerShowsAsAPicture() {
        open("/swagger-ui.html");
        browser.find(".opblock-summary-control").click();
        new Select(browser.find("tr[data-param-name=format] select")).selectByValue("svg");
        browser.await(
                "the choice",
                () -> "svg"
                        .equals(browser.find("tr[data-param-name=format] select")
                                .getDomProperty("value")));
        execute(browser);
        browser.awaitPicture(".live-responses-table img");
    }

    /** Presses the open route's button, and gives the answer's status. */
    static String execute(Browser browser) {
        browser.await(
                "an example",
                () -> !browser.find("textarea").getDomProperty("value").isBlank());
        browser.find("button.execute").click();
        return browser.find(STATUS).getText();
    }
}
