package dev.hitbox.format.svg;

import dev.hitbox.format.Numerals;
import dev.hitbox.format.Option;
import dev.hitbox.format.Options;
import dev.hitbox.guard.Budget;

/**
 * What every picture is drawn with.
 *
 * @param cells whether to show the broad phase's cells
 * @param snapshots how many stills to show of a simulation, or 0 for an animation
 */
public record Easel(YAxis yAxis, boolean cells, int snapshots, Budget budget) {
    /** The way that y grows on the page. */
    public enum YAxis {
        DOWN,
        UP
    }

    public static Easel of(Options options, Budget budget) {
        return new Easel(
                options.choice(Option.Y_AXIS, YAxis.DOWN),
                options.flag(Option.CELLS),
                options.parsed(Option.SNAPSHOTS, 0, Easel::stills),
                budget);
    }

    private static int stills(String text) {
        return Numerals.whole(Numerals.within(Numerals.parse(text), 2, Snapshots.MOST), 2);
    }
}
