package dev.hitbox.io.svg;

import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.simulation.Body;
import dev.hitbox.simulation.Frame;
import dev.hitbox.simulation.SimulationRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A simulation as labelled stills, all to one scale, in rows. */
final class Snapshots {
    static final int MAX_COUNT = 24;

    private static final int MAX_IN_A_ROW = 4;
    private static final double INDENT = 10;
    private static final double CAPTION = 18;

    private Snapshots() {}

    static Picture draw(SimulationRequest request, RenderContext easel, Warnings warnings) {
        SampledFrames reel =
                SampledFrames.shoot(request, steps -> spread(steps, easel.snapshots()), easel.budget(), warnings);
        List<Viewport> viewports = layOut(reel, easel);
        Page page = SimulationPicture.page(
                reel,
                request.sinks().isEmpty()
                        ? "All to one scale."
                        : "Dotted: sinks. Bodies that have entered one are left out.");
        return page.frame(easel, viewports.get(viewports.size() - 1), out -> {
            for (int i = 0; i < viewports.size(); i++) {
                drawStill(out, reel, reel.frames().get(i), viewports.get(i));
            }
        });
    }

    private static IntPredicate spread(int steps, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> (int) Math.round((double) steps * i / (count - 1)))
                .collect(Collectors.toSet())::contains;
    }

    private static List<Viewport> layOut(SampledFrames reel, RenderContext easel) {
        int count = reel.frames().size();
        int rows = (count + MAX_IN_A_ROW - 1) / MAX_IN_A_ROW;
        int columns = (count + rows - 1) / rows;
        double width = (Page.WIDTH - 2 * INDENT) / columns;
        Extent extent = reel.extent();
        var viewports = new ArrayList<Viewport>();
        for (int i = 0; i < count; i++) {
            double top = i < columns
                    ? Page.HEADER
                    : viewports.get(i - columns).panel().maxY();
            var corner = new Vec(INDENT + width * (i % columns), top + CAPTION);
            viewports.add(new Viewport(extent, easel.yAxis(), corner, width));
        }
        return viewports;
    }

    private static void drawStill(SvgBuffer out, SampledFrames reel, Frame frame, Viewport viewport) {
        Bounds box = viewport.panel();
        String caption = "step " + frame.step() + " · time " + Captions.number(frame.time());
        LabelPlacer.write(out, new Vec(box.center().x(), box.minY() - CAPTION / 3), "name moment", caption);
        var panel = new Panel(out, viewport);
        reel.drawScenery(panel);
        for (int i = 0; i < frame.bodies().size(); i++) {
            Body body = frame.bodies().get(i);
            if (!body.removed()) {
                panel.shape(body.shape().shape(), Style.PLAIN, Captions.name(body.shape(), "#" + i));
            }
        }
        panel.finish();
    }
}
