package dev.hitbox.browser;

import java.time.Duration;
import java.util.List;
import org.openqa.selenium.Point;
import org.openqa.selenium.interactions.Interaction;
import org.openqa.selenium.interactions.PointerInput;
import org.openqa.selenium.interactions.Sequence;

/** Presses and drags at pixels of the window, with the events of a real mouse or finger. */
enum Hand {
    MOUSE(PointerInput.Kind.MOUSE),
    FINGER(PointerInput.Kind.TOUCH);

    private final PointerInput.Kind kind;

    Hand(PointerInput.Kind kind) {
        this.kind = kind;
    }

    /** Goes down at the first place, through the others, and up. One place makes a tap. */
    void trace(Browser browser, Point first, Point... others) {
        var pointer = new PointerInput(kind, name());
        var stroke = new Sequence(pointer, 0).addAction(moveTo(first, pointer)).addAction(pointer.createPointerDown(0));
        for (Point place : others) {
            stroke.addAction(moveTo(place, pointer));
        }
        browser.driver.perform(List.of(stroke.addAction(pointer.createPointerUp(0))));
    }

    void drag(Browser browser, Point from, int right, int down) {
        trace(browser, from, from.moveBy(right / 2, down / 2), from.moveBy(right, down));
    }

    private static Interaction moveTo(Point place, PointerInput pointer) {
        return pointer.createPointerMove(Duration.ZERO, PointerInput.Origin.viewport(), place);
    }
}
