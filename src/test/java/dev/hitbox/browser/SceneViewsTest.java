package dev.hitbox.browser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.LIST;

import dev.hitbox.geometry.Bounds;
import io.restassured.path.json.JsonPath;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** The views that show a made-up scene or one of the API's examples. */
class SceneViewsTest extends PlaygroundCase {
    @Test
    void pairsShowTheCellsAndTheChecksSaved() {
        openView("pairs");
        String pairs = browser.text(HEADLINE);
        assertThat(pairs).endsWith("colliding pairs");
        assertThat(browser.text(FACTS)).contains("N(N−1)/279,800").doesNotContain("checks made79,800");
        assertThat(browser.text(KEY)).contains("cell");
        // The first division makes 16 cells.
        assertThat(Integer.parseInt(browser.text(FACTS + " dd:last-child"))).isGreaterThan(16);
        browser.find(STAGE).sendKeys("n");
        assertThat(browser.text(KEY)).contains("selected");

        browser.choose(control("broadPhase"), "bruteForce");
        browser.awaitText(FACTS, "checks made79,800");
        assertThat(browser.text(HEADLINE)).isEqualTo(pairs);
    }

    @Test
    void shapesAreSeparatedAnewWhenOneIsMoved() throws Exception {
        openView("separate");
        assertThat(browser.text(HEADLINE)).isEqualTo("Separated");
        assertThat(browser.text(FACTS)).contains("Airport(0, 0)");

        browser.find(STAGE).sendKeys("p", Keys.ARROW_UP.toString().repeat(7));
        browser.awaitText(FACTS, "Airport(0, 3)");
        assertThat(runCopiedCommand().getBoolean("separated")).isTrue();
    }

    @Test
    void aPressedLabelWinsOverASmallerOneThatWasSentThere() {
        for (Hand hand : Hand.values()) {
            openView("separate");
            var answer = JsonPath.from(browser.text(SHOWN + ".answer"));
            // The top left of Old Town lies within the dashed outline of Harbour.
            double top = answer.getDouble("shapes[1].y");
            assertThat(top).isLessThan(29);
            double left = answer.getDouble("shapes[1].x");
            hand.drag(browser, pixelOf(left + 2, top + 1, new Bounds(0, 0, 150, 70)), 0, 60);
            awaitAnswers();
            assertThat(shownRequest().getInt("shapes[0].y")).as("%s", hand).isEqualTo(20);
            assertThat(shownRequest().getDouble("shapes[1].y")).as("%s", hand).isGreaterThan(30);
        }
    }

    @Test
    void aWaypointIsDraggedByItsMiddle() {
        openView("paths");
        for (Hand hand : Hand.values()) {
            double y = shownRequest().getDouble("movers[0].path[0].y");
            hand.drag(browser, pixelOf(1, y, new Bounds(0, 0.3, 24.5, 14)), 0, 20);
            awaitAnswers();
            assertThat(shownRequest().getDouble("movers[0].path[0].y"))
                    .as("%s", hand)
                    .isGreaterThan(y + 0.5);
        }
    }

    @Test
    void theSliderAndTheListLeadToAConflict() throws Exception {
        openView("paths");
        assertThat(browser.text(HEADLINE)).isEqualTo("2 conflicts");
        assertThat(browser.text(KEY)).doesNotContain("in conflict now");

        browser.find(SHOWN + ".choices button").click();
        assertThat(browser.text(control("now"))).isEqualTo("9.55");
        assertThat(browser.text(KEY)).contains("in conflict now");
        browser.find(control("time")).sendKeys(Keys.END);
        assertThat(browser.text(KEY)).doesNotContain("in conflict now");
        assertThat(runCopiedCommand().getList("conflicts")).hasSize(2);

        // The tug sets off late, so at the start only a parked one is drawn.
        browser.find(control("time")).sendKeys(Keys.HOME);
        double withoutTheTug = paintedShare();
        browser.choose(control("idle"), "parked");
        awaitAnswers();
        assertThat(shownRequest().getString("idle")).isEqualTo("parked");
        assertThat(paintedShare()).isGreaterThan(withoutTheTug);
    }

    @Test
    void aSimulationStepsPlaysAndPauses() throws Exception {
        openView("simulation");
        assertThat(browser.text(HEADLINE)).isEqualTo("Step 0");
        assertThat(runCopiedCommand().getInt("steps")).isEqualTo(120);
        press("step");
        browser.awaitText(HEADLINE, "Step 1");

        browser.choose(control("solver"), "discrete");
        browser.awaitText(CURL, "\"solver\": \"discrete\"");
        assertThat(browser.text("#solver-note")).contains("pushes apart");
        press("play");
        browser.await("some steps", () -> !browser.text(HEADLINE).equals("Step 0"));
        press("play");
        browser.awaitText(control("play"), "Play");
        press("reset");
        browser.awaitText(HEADLINE, "Step 0");
    }

    @Test
    void playEndsOnceTheBulletHasLeft() {
        openView("simulation");
        browser.choose(control("scene"), "bullet");
        awaitAnswers();
        browser.choose(control("solver"), "discrete");
        awaitAnswers();
        press("play");
        browser.awaitText(SUMMARY, "has left the scene");
        assertThat(browser.text(control("play"))).isEqualTo("Play");
    }

    @Test
    void everyChoiceOfSceneAndSolverRuns() {
        openView("simulation");
        // In one script, since there are some thirty choices.
        Object headlines = browser.driver.executeAsyncScript("""
                const [view, done] = arguments;
                const [scene, solver] = view.querySelectorAll("select");
                async function choose(select, { value }) {
                  select.value = value;
                  select.dispatchEvent(new Event("change"));
                  while (view.ariaBusy === "true") await new Promise((resolve) => setTimeout(resolve, 5));
                  return view.querySelector(".headline").textContent;
                }
                // The request that runs a whole scene is the slow one, and no more telling than its first step.
                const send = fetch;
                window.fetch = (url, init) => send(`${url}?steps=0`, init);
                (async () => {
                  const headlines = [];
                  for (const each of scene.options) {
                    headlines.push(await choose(scene, each));
                    for (const other of solver.disabled ? [] : solver.options) headlines.push(await choose(solver, other));
                  }
                  done(headlines);
                })();
                """, browser.find("#simulation-view"));
        assertThat(headlines).asInstanceOf(LIST).hasSizeGreaterThan(30).containsOnly("Step 0");
    }

    @Test
    void playEndsOnceTheCarHasLeftThoughTheBridgeSways() {
        openView("simulation");
        browser.choose(control("scene"), "bridge");
        awaitAnswers();
        // A clock that runs fast, so that each frame takes as many steps as it may.
        browser.driver.executeScript("""
                const request = requestAnimationFrame;
                window.requestAnimationFrame = (tick) => request((now) => tick(50 * now));""");
        press("play");
        browser.awaitText(SUMMARY, "has left the scene");
    }

    @Test
    void aBrokenJointIsNoLongerDrawn() {
        openView("simulation");
        browser.choose(control("scene"), "catapult");
        awaitAnswers();
        press("step");
        browser.awaitText(HEADLINE, "Step 1");
        assertThat(browser.text(KEY)).contains("joint");

        // No example has a joint that breaks, so the catapult's only one is weakened on its way to the service.
        browser.driver.executeScript("""
                const send = fetch;
                window.fetch = async (url, init) => {
                  const request = JSON.parse(await init.body.text());
                  request.joints[0].breakForce = 1;
                  return send(url, { ...init, body: new Blob([JSON.stringify(request)], { type: init.body.type }) });
                };""");
        press("step");
        browser.awaitText(HEADLINE, "Step 2");
        assertThat(browser.text(SHOWN + ".answer")).contains("\"brokenJoints\": [0]");
        assertThat(browser.text(KEY)).contains("body").doesNotContain("joint");
    }

    @Test
    void aKinematicBodyCannotBeThrown() {
        openView("simulation");
        browser.choose(control("scene"), "putt");
        awaitAnswers();
        var green = new Bounds(0, 0, 10, 4);
        Hand.MOUSE.trace(browser, pixelOf(9.2, 1.2, green), pixelOf(8, 1.2, green), pixelOf(9, 1.2, green));
        assertThat(browser.text(control("play"))).isEqualTo("Play");
        press("fit");
        Hand.FINGER.drag(browser, pixelOf(0.8, 3.2, green), 60, 0);
        browser.awaitText(control("play"), "Pause");
    }

    @Test
    void aDragThrowsARigidBody() {
        openView("simulation");
        browser.choose(control("scene"), "pyramid");
        awaitAnswers();
        assertThat(browser.value(control("solver"))).isEqualTo("rigid");

        browser.act()
                .moveToElement(browser.find(STAGE), 0, 0)
                .clickAndHold()
                .moveByOffset(0, -100)
                .perform();
        browser.awaitText(KEY, "throw");
        browser.driver.executeScript("""
                const send = fetch;
                window.fetch = (url, init) => ((window.firstBody ??= init.body), send(url, init));""");
        browser.act().release().perform();
        browser.await("some steps", () -> !browser.text(HEADLINE).equals("Step 0"));
        var request = JsonPath.from((String) browser.driver.executeScript("return firstBody.text()"));
        assertThat(request.getList("bodies.velocity.findAll { it.y < -1 }.x")).containsExactly(0);
    }
}
