package dev.hitbox.browser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.web.Service;
import io.restassured.path.json.JsonPath;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.Rectangle;
import org.openqa.selenium.interactions.PointerInput;
import org.openqa.selenium.interactions.Sequence;

class FilesViewTest extends PlaygroundCase {
    private static final String DETAILS = SHOWN + ".details ";
    private static final String TOOLTIP = SHOWN + ".tooltip:not([hidden])";
    private static final String FIRST_COLUMN = "tbody td:first-child";
    private static final String PLAN = """
            name,layer,x,y,width,height
            <b>desk</b>,office,0,0,4,4
            =chair,office,3,0,4,4
            sofa,lounge,20,0,4,4
            lamp,lounge,21,1,2,3
            rug,lounge,10,0,4,4
            """;

    @Test
    void aMapAsksForItsFilesFromTwoFoldersAndTheCopiedCommandFindsThem() throws Exception {
        writeMap();
        openView("files");
        add(folder.resolve("game/things.tsx"));
        browser.awaitText(HEADLINE, "No map yet");
        add(folder.resolve("game/level.tmx"));
        browser.awaitText(HEADLINE, "1 file missing");
        assertThat(browser.texts(".files .missing span")).containsExactly("templates/hero.tx");

        add(folder.resolve("game/templates/hero.tx"));
        browser.awaitText(HEADLINE, "1 colliding pair");
        assertThat(partnersOf("hero")).containsExactly("crate");
        folder = folder.resolve("game");
        assertThat(runCopiedCommand().getList("pairs.area")).containsExactly(128);
    }

    @Test
    void aFolderIsAddedWhole() throws Exception {
        assumeTrue(browser.isChromium(), "geckodriver cannot choose a folder");
        writeMap();
        write("game/things.png", "not a file of shapes");
        openView("files");
        browser.all(control("folder")).get(0).sendKeys(folder.resolve("game").toString());
        browser.awaitText(HEADLINE, "1 colliding pair");
        assertThat(browser.texts(".files span"))
                .containsExactly("game/level.tmx", "game/templates/hero.tx", "game/things.tsx");
        assertThat(runCopiedCommand().getInt("count")).isOne();
    }

    @Test
    void aFileMayBeDroppedOnAnyView() throws IOException {
        openView("overlap");
        browser.driver.executeScript("""
                const dataTransfer = new DataTransfer();
                dataTransfer.items.add(new File([arguments[0]], "parcels.geojson"));
                document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
                """, Files.readString(Path.of("examples/import/parcels.geojson")));
        browser.awaitText(SUMMARY, "shapes of parcels.geojson");
        assertThat(browser.find(control("yUp")).isSelected()).isTrue();
        assertThat(paintedShare()).isGreaterThan(0.1);
        assertThat(browser.find("header a").getDomAttribute("target"))
                .as("the API reference opens beside the files")
                .isEqualTo("_blank");
    }

    @Test
    void pairsAreSortedChosenFilteredAndDownloadedAndTheirTextStaysText() throws Exception {
        show("Ann's plan, v2.csv", PLAN);
        assertThat(browser.texts(FIRST_COLUMN)).containsExactly("<b>desk</b>", "sofa");
        browser.find("th button[value=area]").click();
        assertThat(browser.texts(FIRST_COLUMN)).containsExactly("sofa", "<b>desk</b>");
        assertThat(browser.download(control("download")).lines())
                .containsExactly(
                        "\ufeffa,b,idA,idB,nameA,nameB,area,iou,layerA,layerB,a.name,b.name",
                        "2,3,,,sofa,lamp,6,0.375,lounge,lounge,sofa,lamp",
                        "0,1,,,<b>desk</b>,'=chair,4,0.14285714285714285,office,office,<b>desk</b>,'=chair");

        browser.find("tbody td").click();
        browser.awaitText(KEY, "shared area");
        assertThat(browser.text(DETAILS)).contains("sofa and lamp", "area6");

        browser.choose(control("layer"), "office");
        assertThat(browser.texts(FIRST_COLUMN)).containsExactly("<b>desk</b>");
        browser.type(control("search"), "sofa");
        assertThat(browser.texts(FIRST_COLUMN)).isEmpty();
        assertThat(runCopiedCommand().getList("pairs.b")).containsExactly(1, 3);
    }

    @Test
    void theStageAnswersToMouseKeyboardAndTouch() throws IOException {
        show("plan.csv", PLAN);
        browser.act().moveToElement(browser.find(STAGE)).perform();
        browser.awaitText(TOOLTIP, "rug");
        int toTheLamp = (browser.find(STAGE).getSize().width - 48) * 10 / 24;
        browser.act()
                .clickAndHold()
                .moveByOffset(-toTheLamp, 0)
                .release()
                .moveByOffset(toTheLamp, 0)
                .click()
                .perform();
        assertThat(browser.text(DETAILS + "h2")).isEqualTo("lamp");
        assertThat(browser.texts(DETAILS + ".choices span")).containsExactly("sofa");

        browser.act().sendKeys("0", Keys.ENTER).perform();
        assertThat(browser.text(DETAILS + "h2")).isEqualTo("rug");
        double fitted = paintedShare();
        browser.act().sendKeys("-").perform();
        assertThat(paintedShare()).isLessThan(fitted / 2);

        browser.pinch(spread("left", -1), spread("right", 1));
        assertThat(paintedShare()).isGreaterThan(fitted);
    }

    @Test
    void anOptionThatARefusalAsksForIsMarkedAndStaysWithItsFile() throws Exception {
        openView("files");
        add(write("tracks.csv", "1,0,0,4,4\n2,3,0,4,4\n3,8,0,4,4\n"));
        browser.awaitText(SHOWN + ".problem", "columns=");
        assertThat(browser.all(REMEDY)).as("an example is no remedy").isEmpty();
        browser.type(control("columns") + ".named", "columns=id:1,x:2,y:3,width:4,height:5" + Keys.ENTER);
        browser.awaitText(HEADLINE, "1 colliding pair");
        browser.type(control("clearance"), "2" + Keys.ENTER);
        browser.awaitText(HEADLINE, "2 close pairs");
        assertThat(runCopiedCommand().getList("pairs.distance")).containsExactly(0, 1);

        add(write("plan.csv", PLAN));
        browser.awaitText(HEADLINE, "2 colliding pairs");
        assertThat(browser.text(CURL)).doesNotContain("columns", "clearance");
        pressFor("tracks.csv", "show");
        browser.awaitText(HEADLINE, "2 close pairs");
    }

    @Test
    void detectionsAreMatchedToLabelsAndThoseLeftOverAreListed() throws Exception {
        show("labels.json", """
                {"images": [{"id": 1}, {"id": 2}], "categories": [{"id": 7, "name": "dog"}], "annotations": [
                  {"id": 11, "image_id": 1, "category_id": 7, "bbox": [0, 0, 10, 10]},
                  {"id": 12, "image_id": 2, "category_id": 7, "bbox": [0, 0, 10, 10]},
                  {"id": 13, "image_id": 2, "category_id": 7, "bbox": [20, 0, 30, 30], "iscrowd": 1},
                  {"id": 14, "image_id": 1, "category_id": 7, "bbox": [20, 0, 5, 5], "pose": "asleep"}]}""");
        add(write("found.json", """
                [{"image_id": 1, "category_id": 7, "bbox": [2, 0, 10, 10], "score": 0.5},
                 {"image_id": 1, "category_id": 7, "bbox": [1, 0, 10, 10], "score": 0.9},
                 {"image_id": 2, "category_id": 7, "bbox": [0, 1, 10, 10], "score": 0.8},
                 {"image_id": 2, "category_id": 7, "bbox": [25, 5, 10, 10], "score": 0.7}]"""));
        browser.awaitText(SUMMARY, "found.json");
        pressFor("labels.json", "compare");
        browser.awaitText(HEADLINE, "4 colliding pairs");
        browser.choose(control("match"), "greedy");
        browser.awaitText(HEADLINE, "2 matched pairs");
        pressFor("found.json", "show");
        awaitAnswers();
        assertThat(browser.texts("th")).startsWith("found.json", "labels.json");
        assertThat(browser.texts("tbody tr:first-child td")).endsWith("dog", "dog", "1");
        assertThat(browser.texts(FACTS + " > *"))
                .containsExactly(
                        "Unmatched: found.json", "1", "Unmatched: labels.json", "1", "Ignored: found.json", "1");

        browser.find(FACTS + " [value=unmatchedB]").click();
        assertThat(browser.download(control("download")).lines())
                .containsExactly(
                        "\ufeffindex,id,shape,file,layer,group,image_id,category_id,pose",
                        "3,14,dog 14,labels.json,dog,1,1,7,asleep");
        browser.choose(control("list"), "All shapes");
        browser.type(control("search"), "asleep");
        browser.find("tbody td").click();
        assertThat(browser.text(DETAILS)).contains("dog 14 of labels.json", "poseasleep");

        press("deselect");
        browser.choose(control("list"), "Pairs");
        browser.choose(control("group"), "2");
        assertThat(browser.texts(FIRST_COLUMN)).containsExactly("dog #2");
        assertThat(partnersOf("dog 12")).containsExactly("dog #2 of found.json");
        JsonPath answer = runCopiedCommand();
        assertThat(answer.getList("pairs.a")).containsExactly(1, 2);
        assertThat(answer.getList("unmatchedA")).containsExactly(0);
    }

    @Test
    void aRefusedSearchClearsNothingAndItsRemediesAreButtons() throws IOException {
        show("truth.csv", "image name,x,y,width,height\na,0,0,4,4\nb,0,0,4,4\n");
        add(write("found.csv", "image name,x,y,width,height,scores\na,0,0,4,4,0.2\na,1,0,4,4,0.9\nc,0,0,4,4,0.5\n"));
        browser.awaitText(SUMMARY, "found.csv");
        pressFor("truth.csv", "compare");
        browser.choose(control("match"), "greedy");
        browser.awaitText(HEADLINE, "No answer");
        assertThat(browser.text(KEY)).isEqualTo("not checked");
        assertThat(browser.texts(control("list") + " option")).containsExactly("All shapes (5)");
        assertThat(browser.texts(REMEDY)).contains("scoreColumn=", "groupColumn=");

        takeRemedy("scoreColumn=scores");
        takeRemedy("groupColumn=image%20name");
        assertThat(browser.text(HEADLINE)).isEqualTo("1 matched pair");
        assertThat(browser.texts("tbody td")).startsWith("#1", "#0");

        browser.type(control("minIou"), "50" + Keys.ENTER);
        browser.awaitText(HEADLINE, "No answer");
        assertThat(browser.text(KEY)).isEqualTo("not checked");
    }

    @Test
    void filesThatShareNoLayerGetNoVerdictIfOnlyLikeLayersMeet() throws IOException {
        show("one.csv", "layer,x,y,radius\ntree,0,0,1\n");
        assertThat(browser.text(HEADLINE)).as("a lone shape").isEqualTo("Nothing to compare");
        add(write("two.csv", "layer,x,y,radius\n0,0,0,1\n"));
        browser.awaitText(SUMMARY, "two.csv");
        pressFor("one.csv", "compare");
        browser.awaitText(HEADLINE, "1 colliding pair");
        browser.type(control("layerPairs"), "same" + Keys.ENTER);
        browser.awaitText(SHOWN + ".report .warnings", "No layer is in both");
        awaitAnswers();
        assertThat(browser.all(REMEDY)).isEmpty();
        assertThat(browser.text(HEADLINE)).isEqualTo("Nothing to compare");
        assertThat(browser.text(KEY)).isEqualTo("not checked");
    }

    @Test
    void namesakesAreBothKeptEachWithItsOwnOptionsAndAMendedFileTakesItsEntry() throws IOException {
        show("boxes.csv", "x,y,width,height\n0,0,4,4\n");
        add(write("other/boxes.csv", "0,0,4,4\n"));
        browser.type(control("columns") + ".named", "x:1,y:2,width:3,height:4" + Keys.ENTER);
        browser.awaitText(SUMMARY, "1 shape of");
        add(write("other/boxes.csv", "0,0,4,4\n9,0,4,4\n"));
        browser.awaitText(SUMMARY, "2 shapes of");
        assertThat(browser.texts(".files span")).containsExactly("boxes.csv", "folder 2/boxes.csv");

        pressFor("boxes.csv", "compare");
        browser.awaitText(HEADLINE, "1 colliding pair");
        assertThat(browser.text(CURL)).contains("pairs?shapes.columns=x:1,y:2,width:3,height:4&");
    }

    @Test
    void aRemedyForOneListChangesOnlyItsFile() throws IOException {
        show("posts.csv", "x,y,radius\n5,5,1\n");
        add(write("boxes.csv", "bbox\n\"[4, 4, 8, 8]\"\n"));
        browser.awaitText(HEADLINE, "No answer");
        pressFor("posts.csv", "show");
        awaitAnswers();
        pressFor("boxes.csv", "compare");
        browser.awaitText(HEADLINE, "No answer");
        takeRemedy("against.columns=corners:bbox");
        assertThat(browser.text(HEADLINE)).isEqualTo("1 colliding pair");
        assertThat(browser.text(CURL)).contains("pairs?against.columns=corners:bbox&fields");
    }

    @Test
    void placesAreMeasuredInMetresDrawnUndistortedAndDownloadedAsGeoJson() throws IOException {
        openView("files");
        // At 60° north, a degree of longitude is 55,800 m and one of latitude 111,412 m.
        add(write("plots.csv", """
                name,wkt
                west,"SRID=4326;POLYGON((10 60, 10.002 60, 10.002 60.001, 10 60.001, 10 60))"
                east,"SRID=4326;POLYGON((10.001 60, 10.002 60, 10.002 60.0005, 10.001 60.0005, 10.001 60))"
                """));
        browser.awaitText(HEADLINE, "No answer");
        assertThat(browser.find(control("geojson")).isEnabled()).isFalse();
        takeRemedy("coordinates=lonlat");
        assertThat(browser.texts("th")).contains("Shared area (m²)");
        assertThat(browser.text("tbody .numeric")).startsWith("3,108.");

        // The west plot is a square, with the other in its south-east quarter.
        var square = new Bounds(0, 0, 1, 1);
        Hand.FINGER.trace(browser, pixelOf(0.9, 0.9, square));
        browser.awaitText(DETAILS + "h2", "east");
        Hand.MOUSE.trace(browser, pixelOf(1.2, 0.9, square));
        assertThat(browser.all(DETAILS).get(0).isDisplayed()).isFalse();

        browser.find("tbody td").click();
        browser.awaitText(KEY, "shared area");
        assertThat(browser.text(DETAILS)).containsPattern("area3,108\\.\\d+ m²");
        assertThat(paintedShare()).as("the camera is on the region").isGreaterThan(0.2);
        JsonPath saved = JsonPath.from(browser.download(control("geojson")));
        assertThat(saved.getList("features.geometry.type")).containsExactly("Polygon");
        assertThat(saved.getDouble("features[0].properties.area")).isCloseTo(3108, within(1.0));
    }

    @Test
    void fencesMeetAndAreDrawnAcrossTheAntimeridian() throws IOException {
        openView("files");
        add(write("buoys.csv", "id,lon,lat,radius\nfiji,179.9995,0,100\nsamoa,-179.9995,0,100\n"));
        browser.awaitText(HEADLINE, "No answer");
        takeRemedy("coordinates=lonlat");
        assertThat(browser.text(HEADLINE)).isEqualTo("1 colliding pair");
        Hand.MOUSE.trace(browser, pixelOf(130, 0, new Bounds(-156, -100, 156, 100)));
        assertThat(browser.text(DETAILS + "h2")).isEqualTo("samoa");
    }

    @Test
    void aNamedSceneIsDrawnAloneOrComparedAndItsCoordinatesHold() throws IOException {
        try (Service service = Service.with(
                "hitbox.scenes.zones.files=deploy/scenes/zones.geojson",
                "hitbox.scenes.zones.options=idColumn=name&coordinates=lonlat")) {
            browser.open(service.url() + "/#files");
            browser.choose(control("namedScene"), "zones");
            browser.awaitText(SUMMARY, "shapes of scene zones");
            assertThat(paintedShare()).isGreaterThan(0.1);

            add(write("orders.csv", "id,lon,lat\npizza,-84.39,33.79\n"));
            browser.awaitText(HEADLINE, "No answer");
            browser.choose(control("namedScene"), "zones");
            browser.awaitText(HEADLINE, "1 colliding pair");
            assertThat(browser.texts("th")).contains("Shared area (m²)");
            assertThat(partnersOf("pizza")).containsExactly("north of scene zones");
            assertThat(browser.text(CURL)).contains("against=zones");
        }
    }

    @Test
    void aZipIsOneListOfShapes() throws IOException {
        Path archive = write("labels/all.zip", "");
        try (var zip = new ZipOutputStream(Files.newOutputStream(archive))) {
            for (String name : List.of("a.csv", "b.csv")) {
                zip.putNextEntry(new ZipEntry(name));
                zip.write("x,y,radius\n0,0,1\n1,0,1\n".getBytes(StandardCharsets.UTF_8));
            }
        }
        openView("files");
        if (browser.isChromium()) {
            browser.all(control("folder")).get(0).sendKeys(archive.getParent().toString());
        } else {
            add(archive);
        }
        browser.awaitText(HEADLINE, "No answer");
        takeRemedy("groupColumn=_file");
        assertThat(browser.text(HEADLINE)).isEqualTo("2 colliding pairs");
        assertThat(browser.texts(control("group") + " option")).containsExactly("all", "a", "b");
    }

    @Test
    void aSliversRowFramesTheOverlap() throws IOException {
        show("plots.csv", "x,y,width,height\n0,0,1000,1000\n999,999,1000,1000\n");
        browser.find("tbody td").click();
        browser.awaitText(KEY, "shared area");
        // Round their shared corner, the two fill all but two corners of the stage.
        assertThat(paintedShare()).isGreaterThan(0.6);
    }

    /** One finger of a pinch, which goes from 20 to 80 pixels beside the middle of the stage. */
    private Sequence spread(String name, int side) {
        Rectangle stage = browser.find(STAGE).getRect();
        int x = stage.x + stage.width / 2;
        int y = stage.y + stage.height / 2 - (int) browser.number("scrollY");
        var finger = new PointerInput(PointerInput.Kind.TOUCH, name);
        return new Sequence(finger, 0)
                .addAction(finger.createPointerMove(Duration.ZERO, PointerInput.Origin.viewport(), x + 20 * side, y))
                .addAction(finger.createPointerDown(0))
                .addAction(finger.createPointerMove(Duration.ZERO, PointerInput.Origin.viewport(), x + 80 * side, y))
                .addAction(finger.createPointerUp(0));
    }

    private List<String> partnersOf(String name) {
        browser.type(control("search"), name + Keys.ENTER);
        assertThat(browser.text(DETAILS + "h2")).startsWith(name);
        return browser.texts(DETAILS + ".choices span");
    }

    private void writeMap() throws IOException {
        write("game/level.tmx", """
                <map orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16">
                 <tileset firstgid="1" source="things.tsx"/>
                 <objectgroup name="things">
                  <object id="1" name="crate" gid="1" x="0" y="16" width="16" height="16"/>
                  <object id="2" template="templates/hero.tx" x="8" y="16"/>
                 </objectgroup>
                </map>""");
        write("game/things.tsx", """
                <tileset name="things" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>""");
        write("game/templates/hero.tx", """
                <template>
                 <tileset firstgid="1" source="../things.tsx"/>
                 <object name="hero" gid="1" width="16" height="16"/>
                </template>""");
    }

    private void show(String name, String text) throws IOException {
        openView("files");
        add(write(name, text));
        browser.awaitText(SUMMARY, name);
    }
}
