package dev.hitbox.io.svg;

import dev.hitbox.budget.Budget;
import dev.hitbox.io.option.Option;
import dev.hitbox.io.option.Options;
import dev.hitbox.io.svg.canvas.YAxis;
import dev.hitbox.io.value.NumberText;

/**
 * The options and the budget for rendering a picture.
 *
 * @param cells whether to show the broad phase's cells
 * @param snapshots how many snapshots to show of a simulation, or 0 for an animation
 */
public record RenderContext(YAxis yAxis, boolean cells, int snapshots, Budget budget) {
    private static final int MAX_SNAPSHOTS = 24;

    public static RenderContext of(Options options, Budget budget) {
        return new RenderContext(
                options.choice(Option.Y_AXIS, YAxis.DOWN),
                options.flag(Option.CELLS),
                options.parsed(Option.SNAPSHOTS, 0, RenderContext::snapshotCount),
                budget);
    }

    private static int snapshotCount(String text) {
        return NumberText.whole(NumberText.within(NumberText.parse(text), 2, MAX_SNAPSHOTS), 2);
    }
}
