package dev.hitbox.io.svg;

import dev.hitbox.budget.Budget;
import dev.hitbox.io.NumberText;
import dev.hitbox.io.Option;
import dev.hitbox.io.Options;
import dev.hitbox.io.svg.canvas.YAxis;

/**
 * The options and the budget for rendering a picture.
 *
 * @param cells whether to show the broad phase's cells
 * @param snapshots how many snapshots to show of a simulation, or 0 for an animation
 */
public record RenderContext(YAxis yAxis, boolean cells, int snapshots, Budget budget) {
    public static RenderContext of(Options options, Budget budget) {
        return new RenderContext(
                options.choice(Option.Y_AXIS, YAxis.DOWN),
                options.flag(Option.CELLS),
                options.parsed(Option.SNAPSHOTS, 0, RenderContext::snapshotCount),
                budget);
    }

    private static int snapshotCount(String text) {
        return NumberText.whole(NumberText.within(NumberText.parse(text), 2, Snapshots.MAX_COUNT), 2);
    }
}
