package dev.hitbox.format.svg;

import static dev.hitbox.format.svg.Words.count;

import dev.hitbox.format.Names;
import dev.hitbox.format.Numerals;
import dev.hitbox.format.Option;
import dev.hitbox.format.Options;
import dev.hitbox.guard.Warnings;
import dev.hitbox.simulation.SimulationRequest;
import dev.hitbox.simulation.SimulationResult;

/** Runs a simulation and draws it, as an animation or as stills. */
public final class SimulationPicture {
    /** Not even two frames of more bodies would fit in a picture, so they are refused before they are run. */
    private static final int MOST_BODIES = Markup.MOST_CHARACTERS / 100;

    private SimulationPicture() {}

    public static Picture draw(SimulationRequest request, Options options, Easel easel, Warnings warnings) {
        if (request.bodies().size() > MOST_BODIES) {
            throw Markup.tooLarge();
        }
        if (!options.has(Option.SNAPSHOTS)) {
            return Animation.draw(request, easel, warnings);
        }
        int stills = options.parsed(
                Option.SNAPSHOTS,
                0,
                text -> Numerals.whole(Numerals.within(Numerals.parse(text), 2, Snapshots.MOST), 2));
        return Snapshots.draw(request, stills, easel, warnings);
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
