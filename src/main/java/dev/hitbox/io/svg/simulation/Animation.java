package dev.hitbox.io.svg.simulation;

import dev.hitbox.geometry.Bounds;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.io.svg.Page;
import dev.hitbox.io.svg.Picture;
import dev.hitbox.io.svg.RenderContext;
import dev.hitbox.io.svg.canvas.Captions;
import dev.hitbox.io.svg.canvas.LabelPlacer;
import dev.hitbox.io.svg.canvas.Panel;
import dev.hitbox.io.svg.canvas.ScreenShape;
import dev.hitbox.io.svg.canvas.SvgBuffer;
import dev.hitbox.io.svg.canvas.Viewport;
import dev.hitbox.simulation.request.Body;
import dev.hitbox.simulation.request.Joint;
import dev.hitbox.simulation.result.Event;
import dev.hitbox.simulation.result.Frame;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/** A simulation that plays in a loop. It uses SMIL, which runs without scripts, even in an {@code img} element. */
final class Animation {
    private static final double MIN_SECONDS = 3;
    private static final double MAX_SECONDS = 20;

    /** The last frame is held for this share of the run, so that the end can be seen. */
    private static final double HOLD_FRACTION = 0.1;

    private static final int MAX_LABELS = 40;
    private static final int MAX_FLASHES = 1000;
    private static final double FLASH_SECONDS = 0.3;

    private final SimulationPicture run;
    private final Viewport viewport;
    private final List<Frame> frames;
    private final double seconds;

    private Animation(SimulationPicture run, Viewport viewport) {
        this.run = run;
        this.viewport = viewport;
        frames = new ArrayList<>(run.frames());
        frames.addAll(
                Collections.nCopies((int) Math.ceil(HOLD_FRACTION * frames.size()), frames.get(frames.size() - 1)));
        seconds = Math.max(MIN_SECONDS, Math.min(MAX_SECONDS, run.result().time()));
    }

    static Picture draw(SimulationPicture run, RenderContext context) {
        var animation = new Animation(run, Page.viewport(context, run.extent()));
        String legend = "Bodies move in straight lines between "
                + Captions.count(run.frames().size(), "frame") + "."
                + (events(run).isEmpty() ? "" : " Flashing dots: events.");
        return run.page(legend).frame(context, animation.viewport, animation::write);
    }

    private void write(SvgBuffer out) {
        var panel = new Panel(out, viewport);
        run.scene().drawStatics(panel);
        panel.finish();
        for (int i = 0; i < run.result().bodies().size(); i++) {
            out.add("<g>");
            writeBody(out, panel, i);
            writeMotion(out, i);
            writeRemoval(out, i);
            out.add("</g>\n");
        }
        run.scene().links().forEach(ends -> writeLink(out, ends));
        events(run).forEach(event -> writeFlash(out, panel, event));
        writeProgress(out);
    }

    private static List<Event> events(SimulationPicture run) {
        List<Event> events = run.result().events();
        return events == null || events.size() > MAX_FLASHES ? List.of() : events;
    }

    private void writeFlash(SvgBuffer out, Panel panel, Event event) {
        double shareOfRun = event.time() > 0 ? event.time() / run.result().time() : 0;
        double start = shareOfRun * (run.frames().size() - 1) / (frames.size() - 1);
        double end = Math.min(1, start + FLASH_SECONDS / seconds);
        out.add("<g opacity=\"0\">");
        panel.dot(event.point());
        out.add("<animate attributeName=\"opacity\" calcMode=\"discrete\" values=\"0;1;0\"");
        out.add(" keyTimes=\"0;", Captions.number(start), ";", Captions.number(end));
        endLoop(out);
        out.add("</g>\n");
    }

    /** A rigid body's outline and marks turn in a group of their own, so that its label stays upright. */
    private void writeBody(SvgBuffer out, Panel panel, int index) {
        Body body = body(0, index);
        Shape shape = run.scene().placed(index, body);
        String name = Captions.name(body.shape(), "#" + index);
        out.add("<title>").text(name).add("</title>", body.rigid() == null ? "" : "<g>");
        panel.shape(shape, SimulationScene.style(body));
        if (body.rigid() != null) {
            run.scene().drawMarks(panel, index, body);
            writeTurning(out, index);
            out.add("</g>");
        }
        if (run.result().bodies().size() <= MAX_LABELS
                && (body.rigid() == null || body.shape().tags().id() != null)) {
            LabelPlacer.attach(out, new ScreenShape(shape, viewport), name);
        }
    }

    private void writeMotion(SvgBuffer out, int index) {
        Vec start = SimulationScene.position(body(0, index));
        animate(
                out,
                "animateTransform attributeName=\"transform\" type=\"translate\"",
                bodies -> out.add(viewport.displacement(
                        SimulationScene.position(bodies.get(index)).minus(start))));
    }

    private void writeTurning(SvgBuffer out, int index) {
        Vec pivot = viewport.point(SimulationScene.position(body(0, index)));
        double start = body(0, index).rigidOrDefault().angleDegrees();
        double sense = viewport.direction(new Vec(0, 1)).y();
        animate(
                out,
                "animateTransform attributeName=\"transform\" type=\"rotate\"",
                bodies -> out.add(sense * (bodies.get(index).rigidOrDefault().angleDegrees() - start), " ", pivot));
    }

    private void writeLink(SvgBuffer out, Joint.Anchors ends) {
        out.add("<path class=\"joint\">");
        animate(
                out,
                "animate attributeName=\"d\"",
                bodies -> out.add(
                        "M", viewport.point(SimulationScene.anchor(bodies, ends.a(), ends.onA())),
                        "L", viewport.point(SimulationScene.anchor(bodies, ends.b(), ends.onB()))));
        out.add("</path>\n");
    }

    private void writeRemoval(SvgBuffer out, int index) {
        if (body(frames.size() - 1, index).removed()) {
            animate(
                    out,
                    "animate attributeName=\"opacity\"",
                    bodies -> out.add(bodies.get(index).removed() ? ".25" : "1"));
        }
    }

    /** Writes an animation element, with the value that {@code value} writes for each frame's bodies. */
    private void animate(SvgBuffer out, String element, Consumer<List<Body>> value) {
        out.add("<", element, " values=\"");
        for (int frame = 0; frame < frames.size(); frame++) {
            out.add(frame == 0 ? "" : ";");
            value.accept(frames.get(frame).bodies());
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
