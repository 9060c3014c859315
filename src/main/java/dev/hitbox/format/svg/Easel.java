package dev.hitbox.format.svg;

import dev.hitbox.format.Option;
import dev.hitbox.format.Options;
import dev.hitbox.guard.Budget;

/** What every picture is drawn with. */
public record Easel(YAxis yAxis, Budget budget) {
    /** The way that y grows on the page. */
    public enum YAxis {
        DOWN,
        UP
    }

    public static Easel of(Options options, Budget budget) {
        return new Easel(options.choice(Option.Y_AXIS, YAxis.DOWN), budget);
    }
}
