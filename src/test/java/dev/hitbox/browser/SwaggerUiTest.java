package dev.hitbox.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hitbox.web.Service;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.WebElement;

class SwaggerUiTest extends BrowserCase {
    private static final String MEDIA_TYPE = ".body-param-content-type select";
    private static final String EXAMPLE = ".opblock-section-request-body .examples-select select";
    private static final String FORMAT = "tr[data-param-name=format] select";
    private static final String BODY = "textarea.body-param__text";
    private static final String FILE = "input[type=file]";
    private static final String COMMAND = ".curl-command pre";
    private static final String ANSWER = ".live-responses-table";
    private static final String STATUS = ANSWER + " tbody .response-col_status";

    @Test
    void executeWorksOnEveryRoute() {
        open("/swagger-ui.html");
        browser.find(".opblock");
        List<WebElement> routes = browser.all(".opblock-summary-control");
        assertThat(routes).hasSize(13);
        for (WebElement route : routes) {
            String name = route.getDomProperty("textContent");
            route.click();
            assertThat(name.startsWith("GET") ? send(browser) : execute(browser))
                    .as(name)
                    .isEqualTo("200");
            assertThat(browser.text(ANSWER)).as(name).doesNotContain("has no effect");
            route.click();
            browser.await("the route to close", () -> browser.all(STATUS).isEmpty());
        }
    }

    @Test
    void aFormSendsJustTheFilesThatItNamesAndEachMediaTypeBringsItsOwnExample() {
        openRoute("Files-importShapes");
        browser.choose(MEDIA_TYPE, "multipart");
        browser.find(".json-schema-form-item-add").click();
        chooseFile(0, "pairs/boxes.csv");
        browser.find("button.execute").click();
        assertThat(browser.find(STATUS).getText()).isEqualTo("200");
        assertThat(browser.text(COMMAND)).doesNotContain("string");

        browser.choose(MEDIA_TYPE, "tmx");
        browser.await("the map", () -> browser.value(BODY).contains("<map"));
        browser.find("button.execute").click();
        browser.awaitText(ANSWER, "coin");

        browser.choose(MEDIA_TYPE, "geo+json");
        browser.await("the parcels", () -> browser.value(BODY).startsWith("{"));
        browser.find("button.execute").click();
        browser.awaitText(ANSWER, "12/1");

        browser.choose(MEDIA_TYPE, "multipart");
        browser.find(".json-schema-form-item-add").click();
        chooseFile(0, "pairs/boxes.csv");
        chooseFile(1, "import/furniture.csv");
        browser.find(".json-schema-form-item-remove").click();
        browser.await("the other file", () -> browser.value(FILE).endsWith("furniture.csv"));
        browser.find("button.execute").click();
        browser.awaitText(COMMAND, "furniture.csv");
        assertThat(browser.text(COMMAND)).doesNotContain("boxes.csv");
    }

    @Test
    void typedTextOutlastsOtherMediaTypesAndAResetFormSaysWhatItLacks() {
        openRoute("Collisions-pairs");
        browser.await("an example", () -> !browser.value(BODY).isBlank());
        browser.type(BODY, "x,y\n1,2");
        browser.choose(MEDIA_TYPE, "multipart");
        chooseFile(0, "pairs/boxes.csv");
        browser.find("button.reset").click();
        browser.await("no file", () -> browser.value(FILE).isEmpty());
        browser.find("button.execute").click();
        browser.awaitText(".validation-errors", "'shapes' is required");

        browser.choose(MEDIA_TYPE, "csv");
        browser.await("the typed text", () -> browser.value(BODY).equals("x,y\n1,2"));
        assertThat(execute(browser)).isEqualTo("200");
        assertThat(browser.text(COMMAND)).contains("text/csv", "x,y\n1,2");
    }

    @Test
    void aListTakesSeveralFilesOrTheNameOfAScene() {
        try (Service service = Service.with("hitbox.scenes.yard.files=examples/pairs/boxes.csv")) {
            browser.open(service.url() + "/swagger-ui.html");
            browser.find("#operations-Collisions-pairs .opblock-summary-control")
                    .click();
            browser.choose(MEDIA_TYPE, "multipart");
            browser.find(FILE).sendKeys(pathOf("pairs/boxes.csv") + "\n" + pathOf("import/furniture.csv"));
            browser.paste("tr[data-param-name=againstScene] input", "yard");
            browser.paste("tr[data-param-name=listOptions] textarea", "{\"shapes.groupColumn\": \"\"}");
            assertThat(send(browser)).as(browser.text(ANSWER)).isEqualTo("200");
            assertThat(browser.text(COMMAND))
                    .contains("againstScene=yard", "shapes.groupColumn=", "shapes=@boxes.csv", "shapes=@furniture.csv");
        }
    }

    @Test
    void ndjsonIsShownAndSavedAsItCame() throws IOException {
        openRoute("Simulation-step");
        browser.choose(EXAMPLE, "pool break");
        browser.choose(FORMAT, "ndjson");
        assertThat(execute(browser)).isEqualTo("200");

        String answer = Service.shared()
                .post("/v1/simulation/step?format=ndjson", browser.value(BODY))
                .asString();
        assertThat(answer).startsWith(browser.find(".excerpt pre").getDomProperty("textContent"));
        assertThat(browser.download(".excerpt button")).isEqualTo(answer);
    }

    @Test
    void anExampleComesFirstAndIsDrawnWithGravityDownwardAndItsSchemaIsOpen() {
        openRoute("Simulation-step");
        assertThat(browser.find(EXAMPLE).getRect().y)
                .isLessThan(browser.find(FORMAT).getRect().y);
        browser.choose(EXAMPLE, "stack under gravity");
        browser.choose(FORMAT, "svg");
        execute(browser);
        browser.awaitPicture(ANSWER + " img");
        assertThat(browser.text(COMMAND)).contains("step?format=svg&yAxis=up'");

        browser.choose(EXAMPLE, "pyramid");
        browser.await(
                "y to grow down",
                () -> browser.value("tr[data-param-name=yAxis] select").isEmpty());
        browser.find(".opblock-section-request-body button[data-name=model]").click();
        browser.awaitText(".opblock-section-request-body [data-name=modelPanel]", "The least x.");
        assertThat(browser.text(".opblock-section-request-body [data-name=modelPanel]"))
                .contains("quadtree, grid");
    }

    private void chooseFile(int input, String example) {
        browser.await("a file input", () -> browser.all(FILE).size() > input);
        browser.all(FILE).get(input).sendKeys(pathOf(example));
    }

    private static String pathOf(String example) {
        return Path.of("examples", example).toAbsolutePath().toString();
    }

    private void openRoute(String id) {
        open("/swagger-ui.html");
        browser.find("#operations-" + id + " .opblock-summary-control").click();
    }

    /** Presses the open route's button, and gives the answer's status. */
    static String execute(Browser browser) {
        browser.await("an example", () -> !browser.value(BODY).isBlank());
        return send(browser);
    }

    private static String send(Browser browser) {
        browser.find("button.execute").click();
        return browser.find(STATUS).getText();
    }
}
