package dev.hitbox.io.svg;

import static dev.hitbox.io.svg.canvas.Captions.count;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.Points;
import dev.hitbox.geometry.Transform;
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
import dev.hitbox.query.paths.LocalProjection;
import dev.hitbox.query.paths.Mover;
import dev.hitbox.query.paths.PathsQuery;
import dev.hitbox.query.paths.TimedPath;
import dev.hitbox.query.paths.Waypoint;
import dev.hitbox.scene.Scene;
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

    /** A turning mover is sampled at intervals of this many degrees, and no more often than for a full turn a leg. */
    private static final int DEGREES_PER_SAMPLE = 10;

    private final PathsQuery query;
    private final Scene obstacles;
    private final List<Mover> movers;
    private final List<Conflict> conflicts;
    private final Budget budget;
    private final Viewport viewport;

    /** For a scene on the Earth, says what its coordinates are. */
    private final String origin;

    private final double start;
    private final double end;

    private PathsPicture(PathsQuery query, PathsQuery.Answer answer, RenderContext context) {
        this.query = query;
        conflicts = answer.conflicts();
        budget = context.budget();
        movers = answer.movers();
        LocalProjection projection = answer.projection();
        obstacles = projection == null
                ? query.obstacles()
                : Scene.of(
                        query.obstacles().stream()
                                .map(obstacle -> obstacle.with(projection.shape(obstacle.shape(), budget)))
                                .toList(),
                        budget);
        Vec middle = projection == null ? null : projection.inverse(Vec.ZERO);
        origin = middle == null
                ? ""
                : " · in metres from longitude " + Captions.number(middle.x(), 7) + ", latitude "
                        + Captions.number(middle.y(), 7);
        var extent = new Extent().add(obstacles);
        movers.forEach(mover -> placements(mover)
                .forEach(place -> extent.add(place.apply(mover.shape().shape()))));
        viewport = Page.viewport(projection == null ? context : context.northUp(), extent);
        start = movers.stream().mapToDouble(mover -> mover.path().start()).min().orElse(0);
        end = movers.stream().mapToDouble(mover -> mover.path().end()).max().orElse(0);
    }

    public static Picture draw(PathsQuery query, PathsQuery.Answer answer, RenderContext context) {
        var picture = new PathsPicture(query, answer, context);
        return picture.page().frame(context, picture.viewport, picture::write);
    }

    /** The mover at its waypoints and, while it turns, between them. */
    private Stream<Transform> placements(Mover mover) {
        TimedPath path = mover.path();
        return IntStream.range(0, path.size()).boxed().flatMap(i -> {
            Waypoint from = path.get(Math.max(0, i - 1));
            Waypoint to = path.get(i);
            int count = 1 + (int) Math.min(360, Math.abs(to.angleDegrees() - from.angleDegrees())) / DEGREES_PER_SAMPLE;
            budget.spend(32L * count * (1 + mover.shape().shape().vertexCount()));
            return IntStream.rangeClosed(1, count)
                    .mapToObj(k -> path.at(to.time() - (to.time() - from.time()) * (count - k) / count)
                            .transform());
        });
    }

    private Page page() {
        return new Page(
                count(conflicts.size(), "conflict"),
                count(movers.size(), "mover") + " · "
                        + count(obstacles.size(), "obstacle")
                        + (query.clearance() > 0 ? " · clearance " + Captions.number(query.clearance()) : "")
                        + " · time " + time(start) + " to " + time(end) + origin,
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
        List<List<Span>> spans =
                Stream.<List<Span>>generate(ArrayList::new).limit(movers.size()).toList();
        for (Conflict conflict : conflicts) {
            moversOf(conflict).forEach(i -> spans.get(i).add(new Span(conflict.start(), conflict.end())));
            if (conflict.kind() == Kind.OBSTACLE) {
                met.set(conflict.b());
            }
        }
        panel.scene(obstacles, i -> met.get(i) ? Style.HIT : Style.FIXED);
        movers.stream().filter(mover -> !mover.shape().shape().isEmpty()).forEach(mover -> drawTrail(panel, mover));
        conflicts.forEach(conflict -> drawConflict(panel, conflict));
        var timeline = new Timeline(out, start, end);
        for (int i = 0; i < spans.size(); i++) {
            spans.get(i).sort(Comparator.comparingDouble(Span::start));
            writeMover(timeline, panel, i, spans.get(i));
        }
        panel.finish();
        timeline.progress(viewport.panel());
    }

    private static IntStream moversOf(Conflict conflict) {
        return conflict.kind() == Kind.MOVER ? IntStream.of(conflict.a(), conflict.b()) : IntStream.of(conflict.a());
    }

    /** The trail of the shape's middle, since its origin may lie anywhere. */
    private void drawTrail(Panel panel, Mover mover) {
        Vec middle = mover.shape().shape().bounds().center();
        List<Vec> trail = placements(mover).map(place -> place.apply(middle)).toList();
        panel.shape(new Polyline(Points.of(trail)), Style.GHOST);
    }

    private void drawConflict(Panel panel, Conflict conflict) {
        panel.dot(conflict.point());
        if (conflicts.size() <= MAX_LABELS) {
            moversOf(conflict).forEach(i -> panel.shape(movers.get(i).at(conflict.start()), Style.GHOST));
            panel.note(conflict.point(), time(conflict.start()) + " to " + time(conflict.end()));
        }
    }

    /** Drawn at its first waypoint, in a group that turns inside one that moves. Its name turns back, to stay level. */
    private void writeMover(Timeline timeline, Panel panel, int index, List<Span> inConflict) {
        SvgBuffer out = timeline.out();
        Mover mover = movers.get(index);
        TimedPath path = mover.path();
        Vec origin = path.get(0).position();
        Shape shape = mover.at(path.start());
        String name = Captions.name(mover.shape(), "mover " + index);
        out.add("<g><title>").text(name).add("</title><g>");
        panel.shape(shape, Style.PROBE);
        if (!inConflict.isEmpty()) {
            out.add("<g opacity=\"0\">");
            panel.shape(shape, Style.HIT);
            timeline.showDuring(inConflict, "0");
            out.add("</g>");
        }
        if (movers.size() <= MAX_LABELS) {
            out.add("<g>");
            LabelPlacer.attach(out, new ScreenShape(shape, viewport), name);
            writeTurn(timeline, path, shape.bounds().center(), -1);
            out.add("</g>");
        }
        writeTurn(timeline, path, origin, 1);
        out.add("</g>");
        timeline.transform(
                "translate",
                times(path),
                i -> out.add(viewport.displacement(path.get(i).position().minus(origin))));
        timeline.showDuring(List.of(new Span(path.start(), path.end())), ".2");
        out.add("</g>\n");
    }

    private void writeTurn(Timeline timeline, TimedPath path, Vec pivot, int sign) {
        double handedness = sign * viewport.direction(Vec.X.left()).y();
        timeline.transform("rotate", times(path), i -> {
            double degrees = path.get(i).angleDegrees() - path.get(0).angleDegrees();
            timeline.out().add(handedness * degrees, " ", viewport.point(pivot));
        });
    }

    private static double[] times(TimedPath path) {
        return IntStream.range(0, path.size())
                .mapToDouble(i -> path.get(i).time())
                .toArray();
    }
}
