package dev.hitbox.io.json.route;

import dev.hitbox.budget.Budget;
import dev.hitbox.geometry.shape.Point;
import dev.hitbox.geometry.shape.TaggedShape;
import dev.hitbox.io.json.JsonField;
import dev.hitbox.io.json.JsonIn;
import dev.hitbox.io.json.JsonOut;
import dev.hitbox.io.json.JsonRequest;
import dev.hitbox.io.shape.Tracks;
import dev.hitbox.option.Option;
import dev.hitbox.query.paths.Conflict;
import dev.hitbox.query.paths.Mover;
import dev.hitbox.query.paths.PathsQuery;
import dev.hitbox.query.paths.TimedPath;
import dev.hitbox.query.paths.Waypoint;
import dev.hitbox.scene.Scene;
import dev.hitbox.scene.SceneBuilder.Keep;
import dev.hitbox.value.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The request and answer of {@code /v1/paths}. */
public final class PathsJson {
    public static final List<Option<?>> OPTIONS =
            Stream.concat(Tracks.OPTIONS.stream(), PathsQuery.OPTIONS.stream()).toList();

    /** As an object in a list, until its path is complete. */
    private static final int BYTES_PER_WAYPOINT_READ = 56;

    private PathsJson() {}

    public static PathsQuery read(JsonRequest request) {
        var movers = RouteJson.questions("movers", request, PathsJson::mover, Mover::with)
                .orFile(() -> request.input()
                        .readFile(
                                "movers",
                                new Tracks(
                                        request.options().forList("movers"),
                                        request.in().budget()))
                        .movers(request.input().ambiguities()));
        var obstacles = request.scene("obstacles", Keep.OUTLINES).optional();
        request.fields(movers, obstacles);
        for (Option<?> size : Tracks.OPTIONS) {
            if (request.options().has(size) && !request.input().hasFile("movers")) {
                throw size.fault(size.name() + " is for a table of movers. In JSON, each mover has its shape.");
            }
        }
        Scene fixed = obstacles.orElse(Scene.EMPTY);
        boolean lonLat = request.isLonLat(
                "the movers' sizes", fixed, ends(movers.get(), request.in().budget()));
        return PathsQuery.of(movers.get(), lonLat ? request.lonLat("obstacles", fixed) : fixed, request.options());
    }

    /** Where the first few movers start and end, which shows whether they are among places. */
    private static Scene ends(List<Mover> movers, Budget budget) {
        return Scene.of(
                movers.stream()
                        .limit(32)
                        .map(Mover::path)
                        .flatMap(path -> Stream.of(path.get(0), path.get(path.size() - 1)))
                        .map(place -> TaggedShape.of(new Point(place.x(), place.y())))
                        .toList(),
                budget);
    }

    private static Mover mover(JsonRequest request) {
        var shape = JsonField.required("shape", request::shape);
        var path = JsonField.required("path", () -> path(request.in()));
        var idle = JsonField.of(PathsQuery.IDLE, request.in());
        request.in().fields(shape, path, idle);
        return new Mover(shape.get(), path.get(), idle.orNull());
    }

    private static TimedPath path(JsonIn in) {
        var waypoints = new ArrayList<Waypoint>();
        try (var held = in.budget().hold(0)) {
            in.elements(() -> {
                held.add(BYTES_PER_WAYPOINT_READ);
                in.budget().reserve(TimedPath.BYTES_PER_WAYPOINT);
                waypoints.add(waypoint(in));
            });
            return in.placed(() -> new TimedPath(waypoints));
        }
    }

    private static Waypoint waypoint(JsonIn in) {
        var time = JsonField.required("time", in::number);
        var x = JsonField.required("x", in::number);
        var y = JsonField.required("y", in::number);
        var angle = JsonField.optional("angleDegrees", in::number);
        in.fields(time, x, y, angle);
        return new Waypoint(time.get(), x.get(), y.get(), angle.orElse(0.0));
    }

    public static void write(JsonOut out, PathsQuery query, PathsQuery.Answer answer) {
        out.objects("conflicts", answer.conflicts(), conflict -> {
            out.number("a", conflict.a());
            out.text("kind", Names.label(conflict.kind()));
            out.number("b", conflict.b());
            out.text("idA", query.id(Conflict.Kind.MOVER, conflict.a()));
            out.text("idB", query.id(conflict.kind(), conflict.b()));
            out.number("start", conflict.start());
            out.number("end", conflict.end());
            out.vector("point", answer.pointOf(conflict));
        });
    }
}
