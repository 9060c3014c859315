package dev.hitbox.format.svg;

import static dev.hitbox.format.svg.Words.count;

import dev.hitbox.format.Names;
import dev.hitbox.guard.Warnings;
import dev.hitbox.simulation.SimulationRequest;
import dev.hitbox.simulation.SimulationResult;

/** Runs a simulation and draws it, as an animation or as stills. */
public final class SimulationPicture {
    /** Not even two frames of more bodies would fit in a picture, so they are refused before they are run. */
    private static final int MOST_BODIES = Markup.MOST_CHARACTERS / 100;

    private SimulationPicture() {}

    public static Picture draw(SimulationRequest request, Easel easel, Warnings warnings) {
        if (request.bodies().size() > MOST_BODIES) {
            throw Markup.tooLarge();
        }
        return easel.snapshots() == 0
                ? Animation.draw(request, easel, warnings)
                : Snapshots.draw(request, easel, warnings);
    }

    static Page page(Reel reel, String key) {
        SimulationResult result = reel.result();
        return new Page(
                count(result.stats().collisions(), "collision") + " in " + count(result.steps(), "step"),
                count(result.bodies().size(), "body", "bodies") + " · "
                        + Names.label(reel.request().solver()) + " solver · time " + Words.number(result.time())
                        + (result.atRest() ? " · ends at rest" : ""),
                key);
    }
}
