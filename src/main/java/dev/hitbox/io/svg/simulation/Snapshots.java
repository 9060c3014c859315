package dev.hitbox.io.svg.simulation;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.io.svg.Page;
import dev.hitbox.io.svg.Picture;
import dev.hitbox.io.svg.RenderContext;
import dev.hitbox.io.svg.canvas.Captions;
import dev.hitbox.io.svg.canvas.Extent;
import dev.hitbox.io.svg.canvas.LabelPlacer;
import dev.hitbox.io.svg.canvas.Panel;
import dev.hitbox.io.svg.canvas.SvgBuffer;
import dev.hitbox.io.svg.canvas.Viewport;
import dev.hitbox.simulation.result.Frame;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A simulation as labelled snapshots, all to one scale, in rows. */
final class Snapshots {
    private static final int MAX_COLUMNS = 4;
    private static final double INDENT = 10;
    private static final double CAPTION = 18;

    private Snapshots() {}

    static Picture draw(SimulationPicture run, RenderContext context) {
        List<Viewport> viewports = layOut(run, context);
        Page page = run.page(
                run.scene().request().sinks().isEmpty()
                        ? "All to one scale."
                        : "Dotted: sinks. Bodies that have entered one are left out.");
        return page.frame(context, viewports.get(viewports.size() - 1), out -> {
            for (int i = 0; i < viewports.size(); i++) {
                drawSnapshot(out, run, run.frames().get(i), viewports.get(i));
            }
        });
    }

    /** Up to {@code count} of the frames, evenly spaced from the first to the last. */
    static List<Frame> pick(List<Frame> frames, int count) {
        return IntStream.range(0, count)
                .map(i -> (int) Math.round((frames.size() - 1.0) * i / (count - 1)))
                .distinct()
                .mapToObj(frames::get)
                .toList();
    }

    private static List<Viewport> layOut(SimulationPicture run, RenderContext context) {
        int count = run.frames().size();
        int rows = (count + MAX_COLUMNS - 1) / MAX_COLUMNS;
        int columns = (count + rows - 1) / rows;
        double width = (Viewport.PAGE_WIDTH - 2 * INDENT) / columns;
        Extent extent = run.extent();
        var viewports = new ArrayList<Viewport>();
        for (int i = 0; i < count; i++) {
            double top = i < columns
                    ? Page.HEADER
                    : viewports.get(i - columns).panel().maxY();
            var corner = new Vec(INDENT + width * (i % columns), top + CAPTION);
            viewports.add(new Viewport(extent, context.yAxis(), corner, width));
        }
        return viewports;
    }

    private static void drawSnapshot(SvgBuffer out, SimulationPicture run, Frame frame, Viewport viewport) {
        Bounds box = viewport.panel();
        String caption = "step " + frame.step() + " · time " + Captions.number(frame.time());
        LabelPlacer.write(out, new Vec(box.center().x(), box.minY() - CAPTION / 3), "name moment", caption);
        var panel = new Panel(out, viewport);
        run.scene().drawStatics(panel);
        run.scene().drawBodies(panel, frame.bodies());
        panel.finish();
    }
}
