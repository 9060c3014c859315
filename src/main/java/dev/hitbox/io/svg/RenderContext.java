package dev.hitbox.io.svg;

import dev.hitbox.budget.Budget;
import dev.hitbox.io.NumberText;
import dev.hitbox.io.Option;
import dev.hitbox.io.Options;

/**
 * What every picture is drawn with.
 *
 * @param cells whether to show the broad phase's cells
 * @param snapshots how many stills to show of a simulation, or 0 for an animation
 */
public record RenderContext(YAxis yAxis, boolean cells, int snapshots, Budget budget) {
    /** The way that y grows on the page. */
    public enum YAxis {
        DOWN,
        UP
    }

    public static RenderContext of(Options options, Budget budget) {
        return new RenderContext(
                options.choice(Option.Y_AXIS, YAxis.DOWN),
                options.flag(Option.CELLS),
                options.parsed(Option.SNAPSHOTS, 0, RenderContext::stills),
                budget);
    }

    private static int stills(String text) {
        return NumberText.whole(NumberText.within(NumberText.parse(text), 2, Snapshots.MAX_COUNT), 2);
    }
}
