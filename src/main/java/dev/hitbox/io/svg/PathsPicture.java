package dev.hitbox.io.svg;

import static dev.hitbox.io.svg.canvas.Captions.count;

import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Vec;
import dev.hitbox.geometry.shape.Polyline;
import dev.hitbox.geometry.shape.Shape;
import dev.hitbox.io.svg.canvas.Captions;
import dev.hitbox.io.svg.canvas.Extent;
import dev.hitbox.io.svg.canvas.LabelPlacer;
import dev.hitbox.io.svg.canvas.Panel;
import dev.hitbox.io.svg.canvas.ScreenShape;
import dev.hitbox.io.svg.canvas.Style;
import dev.hitbox.io.svg.canvas.SvgBuffer;
import dev.hitbox.io.svg.canvas.Timeline;
import dev.hitbox.io.svg.canvas.Timeline.Span;
import dev.hitbox.io.svg.canvas.Viewport;
import dev.hitbox.query.paths.Conflict;
import dev.hitbox.query.paths.Conflict.Kind;
import dev.hitbox.query.paths.Mover;
import dev.hitbox.query.paths.PathsQuery;
import dev.hitbox.query.paths.TimedPath;
import dev.hitbox.query.paths.Waypoint;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Movers that run along their paths in a loop, over a still picture of the paths and of where conflicts begin. */
public final class PathsPicture {
    private static final String LEGEND =
            "Dotted: paths, and movers as a conflict starts. Dots: conflicts, with their times. Hatched: in conflict.";

    /** Beyond this many movers, or conflicts, their names and times would hide the picture. */
    private static final int MAX_LABELS = 40;

    /** A turning mover is fitted into the picture at intervals of this many degrees, for at most a full turn a leg. */
    private static final int DEGREES_PER_FIT = 15;

    private final PathsQuery query;
    private final List<Conflict> conflicts;
    private final Viewport viewport;
    private final double start;
    private final double end;

    private PathsPicture(PathsQuery query, List<Conflict> conflicts, RenderContext context) {
        this.query = query;
        this.conflicts = conflicts;
        var extent = new Extent().add(query.obstacles());
        query.movers().forEach(mover -> fit(mover, extent, context));
        viewport = Page.viewport(context, extent);
        start = query.movers().stream()
                .mapToDouble(mover -> mover.path().start())
                .min()
                .orElse(0);
        end = query.movers().stream()
                .mapToDouble(mover -> mover.path().end())
                .max()
                .orElse(0);
    }

    public static Picture draw(PathsQuery query, List<Conflict> conflicts, RenderContext context) {
        var picture = new PathsPicture(query, conflicts, context);
        return picture.page().frame(context, picture.viewport, picture::write);
    }

    private static void fit(Mover mover, Extent extent, RenderContext context) {
        TimedPath path = mover.path();
        for (int i = 0; i < path.size(); i++) {
            Waypoint from = path.get(Math.max(0, i - 1));
            Waypoint to = path.get(i);
            int fits = 1 + (int) Math.min(360, Math.abs(to.angleDegrees() - from.angleDegrees())) / DEGREES_PER_FIT;
            context.budget().spend(32L * fits * mover.shape().shape().vertexCount());
            for (int k = 0; k < fits; k++) {
                extent.add(mover.at(to.time() - (to.time() - from.time()) * k / fits));
            }
        }
    }

    private Page page() {
        return new Page(
                count(conflicts.size(), "conflict"),
                count(query.movers().size(), "mover") + " · "
                        + count(query.obstacles().size(), "obstacle")
                        + (query.clearance() > 0 ? " · clearance " + Captions.number(query.clearance()) : "")
                        + " · time " + time(start) + " to " + time(end),
                LEGEND);
    }

    /** With enough digits to tell times apart that are far from 0, as those since an epoch are. */
    private String time(double time) {
        double lost = end > start ? StrictMath.log10(Math.max(1, Math.abs(time) / (end - start))) : 17;
        return Captions.number(time, (int) Math.min(17, 3 + Math.ceil(lost)));
    }

    private void write(SvgBuffer out) {
        var panel = new Panel(out, viewport);
        var met = new BitSet();
        List<List<Span>> spans = Stream.<List<Span>>generate(ArrayList::new)
                .limit(query.movers().size())
                .toList();
        for (Conflict conflict : conflicts) {
            moversOf(conflict).forEach(i -> spans.get(i).add(new Span(conflict.start(), conflict.end())));
            if (conflict.kind() == Kind.OBSTACLE) {
                met.set(conflict.b());
            }
        }
        panel.scene(query.obstacles(), i -> met.get(i) ? Style.HIT : Style.FIXED);
        query.movers().forEach(mover -> drawRoute(panel, mover));
        conflicts.forEach(conflict -> drawConflict(panel, conflict));
        panel.finish();
        var timeline = new Timeline(out, start, end);
        for (int i = 0; i < spans.size(); i++) {
            spans.get(i).sort(Comparator.comparingDouble(Span::start));
            writeMover(timeline, panel, i, spans.get(i));
        }
        timeline.progress(viewport.panel());
    }

    private static IntStream moversOf(Conflict conflict) {
        return conflict.kind() == Kind.MOVER ? IntStream.of(conflict.a(), conflict.b()) : IntStream.of(conflict.a());
    }

    private static void drawRoute(Panel panel, Mover mover) {
        TimedPath path = mover.path();
        List<Vec> places = IntStream.range(0, path.size())
                .mapToObj(i -> path.get(i).position())
                .toList();
        panel.shape(new Polyline(Points.of(places)), Style.GHOST);
    }

    private void drawConflict(Panel panel, Conflict conflict) {
        panel.dot(conflict.point());
        if (conflicts.size() <= MAX_LABELS) {
            moversOf(conflict).forEach(i -> panel.shape(query.movers().get(i).at(conflict.start()), Style.GHOST));
            panel.note(conflict.point(), time(conflict.start()) + " to " + time(conflict.end()));
        }
    }

    /** Drawn at its first waypoint, in a group that turns, inside one that moves and carries its name. */
    private void writeMover(Timeline timeline, Panel panel, int index, List<Span> inConflict) {
        SvgBuffer out = timeline.out();
        Mover mover = query.movers().get(index);
        TimedPath path = mover.path();
        Waypoint first = path.get(0);
        Shape shape = mover.at(path.start());
        String name = Captions.name(mover.shape(), "mover " + index);
        double[] times = IntStream.range(0, path.size())
                .mapToDouble(i -> path.get(i).time())
                .toArray();
        double handedness = viewport.direction(Vec.X.left()).y();

        out.add("<g><title>").text(name).add("</title><g>");
        panel.shape(shape, Style.PROBE);
        if (!inConflict.isEmpty()) {
            out.add("<g opacity=\"0\">");
            panel.shape(shape, Style.HIT);
            timeline.showDuring(inConflict, "0");
            out.add("</g>");
        }
        timeline.transform(
                "rotate",
                times,
                i -> out.add(
                        handedness * (path.get(i).angleDegrees() - first.angleDegrees()),
                        " ",
                        viewport.point(first.position())));
        out.add("</g>");
        if (query.movers().size() <= MAX_LABELS && !shape.isEmpty()) {
            LabelPlacer.attach(out, new ScreenShape(shape, viewport), name);
        }
        timeline.transform(
                "translate",
                times,
                i -> out.add(viewport.displacement(path.get(i).position().minus(first.position()))));
        timeline.showDuring(List.of(new Span(path.start(), path.end())), ".2");
        out.add("</g>\n");
    }
}
