package dev.hitbox.io.svg;

import dev.hitbox.budget.Budget;
import dev.hitbox.io.svg.canvas.Viewport.YAxis;
import dev.hitbox.option.Option;
import dev.hitbox.option.Options;
import dev.hitbox.option.ValueType.Choice;
import dev.hitbox.option.ValueType.Flag;
import dev.hitbox.option.ValueType.Whole;

/**
 * The options and the budget for rendering a picture.
 *
 * @param snapshots how many snapshots to show of a simulation, or 0 for an animation
 */
public record RenderContext(YAxis yAxis, int snapshots, Budget budget) {
    public static final Option<YAxis> Y_AXIS = new Option<>(
            "yAxis", Choice.of(YAxis.class), YAxis.DOWN, "For `svg`: the way that y grows. On a screen it grows down.");

    public static final Option<Boolean> CELLS =
            new Option<>("cells", new Flag(), false, "For `svg`: also draw the broad phase's cells.");

    public static final Option<Integer> SNAPSHOTS = new Option<>(
            "snapshots",
            new Whole(2, 24),
            "For `svg`: this many labelled stills, from the first step to the last, in place of the animation.");

    public static RenderContext of(Options options, Budget budget) {
        return new RenderContext(options.get(Y_AXIS), options.get(SNAPSHOTS, 0), budget);
    }

    RenderContext northUp() {
        return new RenderContext(YAxis.UP, snapshots, budget);
    }
}
