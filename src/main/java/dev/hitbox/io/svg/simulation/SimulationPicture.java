package dev.hitbox.io.svg.simulation;

import static dev.hitbox.io.svg.canvas.Captions.count;

import dev.hitbox.io.svg.Page;
import dev.hitbox.io.svg.Picture;
import dev.hitbox.io.svg.RenderContext;
import dev.hitbox.io.svg.canvas.Captions;
import dev.hitbox.io.svg.canvas.Extent;
import dev.hitbox.io.svg.canvas.SvgBuffer;
import dev.hitbox.option.Options;
import dev.hitbox.simulation.request.SimulationRequest;
import dev.hitbox.simulation.result.Frame;
import dev.hitbox.simulation.result.SimulationResult;
import dev.hitbox.value.Names;
import java.util.List;
import java.util.Objects;

/** Draws the sampled frames of a simulation, as an animation or as snapshots. */
public record SimulationPicture(SimulationScene scene, List<Frame> frames, SimulationResult result) {
    /** Not even two frames of more bodies would fit in a picture, so they are refused before they are run. */
    private static final int MAX_BODIES = SvgBuffer.MAX_CHARACTERS / 100;

    private static final int MAX_INTERVALS = 1000;

    /** Of all bodies and joints in all frames; larger scenes get fewer frames. */
    private static final int MAX_POSITIONS = 120_000;

    /** How finely the run is to be sampled. Snapshots are picked from a multiple of their own intervals. */
    public static int maxIntervals(SimulationRequest request, Options options) {
        if (request.bodies().size() > MAX_BODIES) {
            throw SvgBuffer.tooLarge();
        }
        int fitting = Math.min(
                MAX_INTERVALS,
                MAX_POSITIONS / (1 + request.bodies().size() + request.joints().size()));
        int unit = options.get(RenderContext.SNAPSHOTS, 2) - 1;
        return Math.max(1, fitting / unit) * unit;
    }

    public static Picture draw(SimulationRequest request, SimulationResult result, RenderContext context) {
        var scene = SimulationScene.of(request, context.budget());
        List<Frame> frames = Objects.requireNonNull(result.frames());
        return context.snapshots() == 0
                ? Animation.draw(new SimulationPicture(scene, frames, result), context)
                : Snapshots.draw(
                        new SimulationPicture(scene, Snapshots.pick(frames, context.snapshots()), result), context);
    }

    Extent extent() {
        Extent extent = scene.staticExtent();
        frames.forEach(frame -> scene.extend(extent, frame.bodies()));
        return extent;
    }

    Page page(String legend) {
        return new Page(
                count(result.stats().collisions(), "collision") + " in " + count(result.steps(), "step"),
                count(result.bodies().size(), "body", "bodies") + " · "
                        + Names.label(scene.request().solver()) + " solver · time " + Captions.number(result.time())
                        + (result.atRest() ? " · ends at rest" : ""),
                legend + scene.legend());
    }
}
