package dev.hitbox.io.svg.simulation;

import static dev.hitbox.io.svg.canvas.Captions.count;

import dev.hitbox.geometry.shape.Polyline;
import dev.hitbox.io.svg.Page;
import dev.hitbox.io.svg.Picture;
import dev.hitbox.io.svg.RenderContext;
import dev.hitbox.io.svg.canvas.Extent;
import dev.hitbox.io.svg.canvas.Style;
import dev.hitbox.simulation.request.BatchRequest;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.request.SimulationRequest;
import dev.hitbox.simulation.result.BatchResult;
import dev.hitbox.simulation.result.BatchResult.Track;
import dev.hitbox.value.Names;
import java.util.List;

/** A batch as one picture: the scene at the start, and the path that each variant's body takes through it. */
public final class BatchPicture {
    private BatchPicture() {}

    public static Picture draw(BatchRequest request, BatchResult result, RenderContext context) {
        SimulationRequest base = request.base();
        List<Track> tracks = result.tracks();
        var scene = SimulationScene.of(base, context.budget());
        List<Body> start = result.start();
        Extent extent = scene.staticExtent();
        scene.extend(extent, start);
        tracks.forEach(track -> extent.add(new Polyline(track.path())).add(scene.placed(track.index(), track.last())));
        var page = new Page(
                count(tracks.size(), "variant"),
                count(start.size(), "body", "bodies") + " · " + Names.label(base.solver()) + " solver",
                "Dotted: the path of each variant's body, numbered where it ends." + scene.legend());
        return page.draw(context, extent, panel -> {
            scene.drawStatics(panel);
            scene.drawBodies(panel, start);
            for (int i = 0; i < tracks.size(); i++) {
                Track track = tracks.get(i);
                panel.shape(new Polyline(track.path()), Style.GHOST);
                panel.shape(scene.placed(track.index(), track.last()), Style.HIT, "#" + i);
            }
        });
    }
}
