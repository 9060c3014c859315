package dev.hitbox.browser;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

class TracksViewTest extends PlaygroundCase {
    @Test
    void aTableOfTracksIsCheckedAmongObstaclesAndARefusalClearsNothing() throws Exception {
        openView("tracks");
        add(write("fleet.csv", "id,time,x,y\neast,0,-10,0\nnorth,0,0,-10\neast,20,10,0\nnorth,20,0,10\n"));
        browser.awaitText(HEADLINE, "No answer");
        browser.type(control("radius") + ".named", "1" + Keys.ENTER);
        browser.awaitText(HEADLINE, "1 conflict");
        browser.awaitPicture(SHOWN + ".picture");

        browser.all(control("obstacles"))
                .get(0)
                .sendKeys(write("posts.csv", "id,x,y,radius\npost,7,0,1\n").toString());
        browser.awaitText(HEADLINE, "2 conflicts");
        assertThat(browser.texts(SHOWN + "tbody td"))
                .containsExactly("east", "north", "mover", "8.59", "11.41", "east", "post", "obstacle", "15", "19");
        assertThat(browser.download(control("download"))).contains("east,post,obstacle,");
        assertThat(runCopiedCommand().getList("conflicts.idB")).containsExactly("north", "post");

        browser.type(control("radius"), "-1" + Keys.ENTER);
        browser.awaitText(HEADLINE, "No answer");
        assertThat(browser.all(SHOWN + ":is(.picture, .listing)")).hasSize(2).noneMatch(each -> each.isDisplayed());
    }
}
