package dev.hitbox.io.svg.simulation;

import static dev.hitbox.io.svg.canvas.Captions.count;

import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Polyline;
import dev.hitbox.io.svg.Page;
import dev.hitbox.io.svg.Picture;
import dev.hitbox.io.svg.RenderContext;
import dev.hitbox.io.svg.canvas.Extent;
import dev.hitbox.io.svg.canvas.Style;
import dev.hitbox.simulation.Batch;
import dev.hitbox.simulation.Simulation;
import dev.hitbox.simulation.request.BatchRequest;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.request.SimulationRequest;
import dev.hitbox.value.Names;
import java.util.ArrayList;
import java.util.List;

/** A batch as one picture: the scene at the start, and the path that each variant's body takes through it. */
public final class BatchPicture {
    private static final int MAX_POINTS_PER_PATH = 400;

    private BatchPicture() {}

    /** The path of the body that a variant changes, and that body at its end. */
    private record Track(Polyline path, int index, Body last) {
        long bytes() {
            return 16L * path.vertexCount() + last.bytes();
        }
    }

    public static Picture draw(BatchRequest request, Batch batch, RenderContext context) {
        SimulationRequest base = request.base();
        List<Track> tracks = batch.run(BatchPicture::follow, Track::bytes).stream()
                .map(Batch.Outcome::value)
                .toList();
        var scene = new SimulationScene(base, context.budget());
        List<Body> start = batch.bodiesAtStart();
        Extent extent = scene.staticExtent();
        scene.extend(extent, start);
        tracks.forEach(track -> extent.add(track.path).add(scene.placed(track.index, track.last)));
        var page = new Page(
                count(tracks.size(), "variant"),
                count(start.size(), "body", "bodies") + " · " + Names.label(base.solver()) + " solver",
                "Dotted: the path of each variant's body, numbered where it ends." + scene.legend());
        return page.draw(context, extent, panel -> {
            scene.drawStatics(panel);
            scene.drawBodies(panel, start);
            for (int i = 0; i < tracks.size(); i++) {
                Track track = tracks.get(i);
                panel.shape(track.path, Style.GHOST);
                panel.shape(scene.placed(track.index, track.last), Style.HIT, "#" + i);
            }
        });
    }

    /** Keeps a point for each step, and drops every other one whenever there are too many. */
    private static Track follow(BatchRequest.Variant variant, Simulation simulation) {
        var points = new ArrayList<Vec>();
        int[] stride = {1};
        Body last = simulation.stream(step -> step % stride[0] == 0, frame -> {
                    points.add(middle(frame.bodies().get(variant.body())));
                    if (points.size() > MAX_POINTS_PER_PATH) {
                        for (int i = 1; i < points.size(); i++) {
                            points.remove(i);
                        }
                        stride[0] *= 2;
                    }
                })
                .bodies()
                .get(variant.body());
        points.add(middle(last));
        return new Track(new Polyline(Points.of(points)), variant.body(), last);
    }

    private static Vec middle(Body body) {
        return body.rigid() == null ? body.shape().shape().bounds().center() : SimulationScene.position(body);
    }
}
