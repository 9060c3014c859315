package dev.hitbox.io.svg.simulation;

import static dev.hitbox.io.svg.canvas.Captions.count;

import dev.hitbox.io.svg.Page;
import dev.hitbox.io.svg.Picture;
import dev.hitbox.io.svg.RenderContext;
import dev.hitbox.io.svg.canvas.Captions;
import dev.hitbox.io.svg.canvas.SvgBuffer;
import dev.hitbox.simulation.Simulation;
import dev.hitbox.simulation.request.SimulationRequest;
import dev.hitbox.simulation.result.SimulationResult;
import dev.hitbox.value.Names;

/** Runs a simulation and draws it, as an animation or as snapshots. */
public final class SimulationPicture {
    /** Not even two frames of more bodies would fit in a picture, so they are refused before they are run. */
    private static final int MAX_BODIES = SvgBuffer.MAX_CHARACTERS / 100;

    private SimulationPicture() {}

    public static Picture draw(SimulationRequest request, Simulation simulation, RenderContext context) {
        if (request.bodies().size() > MAX_BODIES) {
            throw SvgBuffer.tooLarge();
        }
        return context.snapshots() == 0 ? Animation.draw(simulation, context) : Snapshots.draw(simulation, context);
    }

    static Page page(SampledFrames samples, String legend) {
        SimulationResult result = samples.result();
        return new Page(
                count(result.stats().collisions(), "collision") + " in " + count(result.steps(), "step"),
                count(result.bodies().size(), "body", "bodies") + " · "
                        + Names.label(samples.request().solver()) + " solver · time " + Captions.number(result.time())
                        + (result.atRest() ? " · ends at rest" : ""),
                legend + samples.scene().legend());
    }
}
