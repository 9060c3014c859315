package dev.hitbox.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hitbox.geometry.Bounds;
import io.restassured.path.json.JsonPath;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WindowType;

class OverlapViewTest extends PlaygroundCase {
    private static final String INVALID = SHOWN + "[aria-invalid=true]";
    private static final Bounds HOME = new Bounds(24, 24, 776, 416);

    @AfterEach
    void forgetTheScene() {
        if (browser != null) {
            browser.driver.executeScript("localStorage.clear()");
        }
    }

    @Test
    void draggingAShapeChangesTheVerdictAndTheCopiedCommandGivesIt() throws Exception {
        openView("overlap");
        assertThat(browser.text(SUMMARY)).contains("ball overlaps crate");
        assertThat(browser.text(KEY)).contains("colliding");

        browser.act()
                .moveToElement(browser.find(STAGE), 100, -50)
                .clickAndHold()
                .moveByOffset(80, -70)
                .release()
                .perform();
        browser.awaitText(HEADLINE, "No collision");
        assertThat(browser.text(KEY)).doesNotContain("colliding");
        assertThat(runCopiedCommand().getMap(""))
                .isEqualTo(JsonPath.from(browser.text(SHOWN + ".answer")).getMap(""));
    }

    @Test
    void everyTypeOfShapeCanBeAddedMovedAndRemovedByKeyboard() {
        openView("overlap");
        for (String type :
                List.of("aabb", "circle", "obb", "capsule", "polygon", "segment", "polyline", "compound", "point")) {
            browser.find("button[value=" + type + "]").sendKeys(Keys.ENTER);
            browser.awaitText(SUMMARY, type + "-");
        }
        int x = Integer.parseInt(browser.value(control("x")));
        browser.act().sendKeys(Keys.ARROW_RIGHT, Keys.ARROW_RIGHT).perform();
        browser.awaitText(CURL, "\"id\":\"point-9\",\"x\":" + (x + 20));
        browser.act().sendKeys(Keys.DELETE).perform();
        assertThat(browser.text(control("shape"))).contains("compound-8").doesNotContain("point");

        browser.act().sendKeys("p", Keys.ESCAPE, Keys.DELETE).perform();
        browser.awaitText(SUMMARY, "Select a shape");
        assertThat(shownRequest().getList("shapes")).hasSize(11);
    }

    @Test
    void theMiddleOfAPointIsGrabbedRatherThanTheShapeBeneath() {
        openScene("""
                [{"type": "point", "id": "pin", "x": 400, "y": 200},
                 {"type": "circle", "id": "ball", "x": 400, "y": 200, "radius": 100}]""");
        for (Hand hand : Hand.values()) {
            double x = shownRequest().getDouble("shapes[0].x");
            hand.drag(browser, pixelOf(x, 200, HOME), 30, 0);
            awaitAnswers();
            assertThat(shownRequest().getDouble("shapes[0].x")).as("%s", hand).isGreaterThan(x + 20);
            assertThat(shownRequest().getInt("shapes[1].x")).isEqualTo(400);
        }
    }

    @Test
    void onlyAnEditSavesTheSceneAndOtherTabsFollowIt() {
        openView("overlap");
        browser.choose(control("shape"), "cup");
        awaitAnswers();
        assertThat(browser.number("localStorage.length")).isZero();

        String older = browser.driver.getWindowHandle();
        browser.driver.switchTo().newWindow(WindowType.TAB);
        openView("overlap");
        browser.find("button[value=capsule]").click();
        browser.driver.close();
        browser.driver.switchTo().window(older);
        browser.awaitText(control("shape"), "capsule-1");
    }

    @Test
    void aTouchDoesNotHideADeepOverlapNorDoesASlightOneReadAsZero() {
        openScene("""
                [{"type": "aabb", "id": "wall", "x": 0, "y": 100, "width": 100, "height": 100},
                 {"type": "aabb", "id": "shelf", "x": 100, "y": 199.996, "width": 100, "height": 100},
                 {"type": "aabb", "id": "pillar", "x": 160, "y": 50, "width": 100, "height": 140},
                 {"type": "aabb", "id": "box", "x": 100, "y": 100, "width": 100, "height": 100}]""");
        assertThat(browser.text(HEADLINE)).isEqualTo("Collision");
        assertThat(browser.text(SUMMARY)).contains("box overlaps pillar", "It also collides with shelf.");

        browser.choose(control("shape"), "shelf");
        browser.awaitText(FACTS, "depth0.004");
    }

    @Test
    void aFaultIsShownAtItsFieldUntilItIsMended() {
        openView("overlap");
        browser.find(control("radius")).sendKeys(Keys.HOME, "-");
        browser.awaitText(HEADLINE, "No verdict");
        assertThat(browser.text(KEY)).doesNotContain("clear");
        assertThat(browser.find(INVALID)).isEqualTo(browser.find(control("radius")));
        assertThat(browser.text("#violation")).contains("radius").doesNotContain("/shapes");
        browser.find(control("radius")).sendKeys(Keys.BACK_SPACE);
        browser.awaitText(HEADLINE, "Collision");
        assertThat(browser.all(INVALID)).isEmpty();

        browser.choose(control("shape"), "cup");
        browser.find(control("points")).sendKeys(Keys.END, " 500,3oo");
        browser.awaitText("#violation", "“3oo” is not a number");
        awaitAnswers();
        assertThat(browser.text(HEADLINE)).isEqualTo("No verdict");
        assertThat(browser.find(INVALID)).isEqualTo(browser.find(control("points")));
    }

    @Test
    void tabReachesTheFieldsOfAnyShape() {
        openView("overlap");
        browser.find(STAGE).sendKeys("n");
        assertThat(browser.value(control("shape"))).isEqualTo("crate");
        browser.act().sendKeys(Keys.TAB.toString().repeat(6)).perform();
        assertThat(browser.driver.switchTo().activeElement()).isEqualTo(browser.find(control("centerX")));
    }

    @Test
    void aShapeMovedFarAwayStaysInSightSurvivesAReloadAndBringsThePictureBack() {
        openScene("""
                [{"type": "point", "id": "origin", "x": 0, "y": 0},
                 {"type": "circle", "id": "ball", "x": 400, "y": 200, "radius": 150}]""");
        double atHome = paintedShare();
        browser.type(control("x"), "3000");
        browser.awaitText(CURL, "\"x\":3000");
        assertThat(paintedShare()).isGreaterThan(0.005);

        openView("overlap");
        assertThat(browser.value(control("x"))).isEqualTo("3000");
        assertThat(paintedShare()).isBetween(0.005, atHome / 4);
        browser.type(control("x"), "400");
        awaitAnswers();
        assertThat(paintedShare()).isEqualTo(atHome);
    }

    private void openScene(String shapes) {
        openView("overlap");
        browser.driver.executeScript("localStorage.setItem('hitbox.overlap', arguments[0])", shapes);
        openView("overlap");
    }
}
