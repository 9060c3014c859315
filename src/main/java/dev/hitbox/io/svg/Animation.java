package dev.hitbox.io.svg;

import dev.hitbox.error.Warnings;
import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.io.svg.canvas.Captions;
import dev.hitbox.io.svg.canvas.LabelPlacer;
import dev.hitbox.io.svg.canvas.Panel;
import dev.hitbox.io.svg.canvas.ScreenShape;
import dev.hitbox.io.svg.canvas.Style;
import dev.hitbox.io.svg.canvas.SvgBuffer;
import dev.hitbox.io.svg.canvas.Viewport;
import dev.hitbox.simulation.Body;
import dev.hitbox.simulation.Event;
import dev.hitbox.simulation.Frame;
import dev.hitbox.simulation.SimulationRequest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntPredicate;

/** A simulation that plays in a loop. It uses SMIL, which runs without scripts, even in an {@code img} element. */
final class Animation {
    private static final int MAX_FRAMES = 1000;

    /** Of all bodies in all frames; larger scenes get fewer frames. */
    private static final int MAX_POSITIONS = 120_000;

    private static final double MIN_SECONDS = 3;
    private static final double MAX_SECONDS = 20;

    /** The last frame is held for this share of the run, so that the end can be seen. */
    private static final double HOLD_FRACTION = 0.1;

    private static final int MAX_LABELS = 40;
    private static final int MAX_FLASHES = 1000;
    private static final double FLASH_SECONDS = 0.3;

    private final SampledFrames samples;
    private final Viewport viewport;
    private final List<Frame> frames;
    private final double seconds;

    private Animation(SampledFrames samples, Viewport viewport) {
        this.samples = samples;
        this.viewport = viewport;
        frames = new ArrayList<>(samples.frames());
        frames.addAll(
                Collections.nCopies((int) Math.ceil(HOLD_FRACTION * frames.size()), frames.get(frames.size() - 1)));
        seconds = Math.max(MIN_SECONDS, Math.min(MAX_SECONDS, samples.result().time()));
    }

    static Picture draw(SimulationRequest request, RenderContext context, Warnings warnings) {
        int maxFrames =
                Math.min(MAX_FRAMES, MAX_POSITIONS / (1 + request.bodies().size()));
        SampledFrames samples =
                SampledFrames.capture(request, steps -> everyNth(steps, maxFrames), context.budget(), warnings);
        var animation = new Animation(samples, Page.viewport(context, samples.extent()));
        String legend = "Bodies move in straight lines between "
                + Captions.count(samples.frames().size(), "frame") + "."
                + (events(samples).isEmpty() ? "" : " Flashing dots: events.");
        return SimulationPicture.page(samples, legend).frame(context, animation.viewport, animation::write);
    }

    private static IntPredicate everyNth(int steps, int maxFrames) {
        int stride = 1 + Math.max(0, steps - 1) / maxFrames;
        return step -> step % stride == 0;
    }

    private void write(SvgBuffer out) {
        var panel = new Panel(out, viewport);
        samples.drawStatics(panel);
        panel.finish();
        for (int i = 0; i < samples.request().bodies().size(); i++) {
            out.add("<g>");
            writeBody(out, panel, i);
            writeMotion(out, i);
            writeRemoval(out, i);
            out.add("</g>\n");
        }
        events(samples).forEach(event -> writeFlash(out, panel, event));
        writeProgress(out);
    }

    private static List<Event> events(SampledFrames samples) {
        List<Event> events = samples.result().events();
        return events == null || events.size() > MAX_FLASHES ? List.of() : events;
    }

    private void writeFlash(SvgBuffer out, Panel panel, Event event) {
        double shareOfRun = event.time() > 0 ? event.time() / samples.result().time() : 0;
        double start = shareOfRun * (samples.frames().size() - 1) / (frames.size() - 1);
        double end = Math.min(1, start + FLASH_SECONDS / seconds);
        out.add("<g opacity=\"0\">");
        panel.dot(event.point());
        out.add("<animate attributeName=\"opacity\" calcMode=\"discrete\" values=\"0;1;0\"");
        out.add(" keyTimes=\"0;", Captions.number(start), ";", Captions.number(end));
        endLoop(out);
        out.add("</g>\n");
    }

    private void writeBody(SvgBuffer out, Panel panel, int index) {
        TaggedShape body = body(0, index).shape();
        String name = Captions.name(body, "#" + index);
        out.add("<title>").text(name).add("</title>");
        panel.shape(body.shape(), Style.PLAIN);
        if (samples.request().bodies().size() <= MAX_LABELS) {
            LabelPlacer.attach(out, new ScreenShape(body.shape(), viewport), name);
        }
    }

    private void writeMotion(SvgBuffer out, int index) {
        Vec start = body(0, index).shape().shape().anchor();
        out.add("<animateTransform attributeName=\"transform\" type=\"translate\" values=\"");
        for (int frame = 0; frame < frames.size(); frame++) {
            Vec moved = body(frame, index).shape().shape().anchor().minus(start);
            out.add(frame == 0 ? "" : ";", viewport.displacement(moved));
        }
        endLoop(out);
    }

    private void writeRemoval(SvgBuffer out, int index) {
        if (!body(frames.size() - 1, index).removed()) {
            return;
        }
        out.add("<animate attributeName=\"opacity\" values=\"");
        for (int frame = 0; frame < frames.size(); frame++) {
            out.add(frame == 0 ? "" : ";", body(frame, index).removed() ? ".25" : "1");
        }
        endLoop(out);
    }

    private void writeProgress(SvgBuffer out) {
        Bounds panel = viewport.panel();
        out.add("<line class=\"progress\" y1=\"", panel.minY(), "\" y2=\"", panel.minY(), "\">");
        out.add("<animate attributeName=\"x2\" values=\"0;", panel.maxX());
        endLoop(out);
        out.add("</line>\n");
    }

    private void endLoop(SvgBuffer out) {
        out.add("\" dur=\"", seconds, "s\" repeatCount=\"indefinite\"/>");
    }

    private Body body(int frame, int index) {
        return frames.get(frame).bodies().get(index);
    }
}
