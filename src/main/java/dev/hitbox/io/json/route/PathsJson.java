package dev.hitbox.io.json.route;

import dev.hitbox.io.RequestReader;
import dev.hitbox.io.json.JsonField;
import dev.hitbox.io.json.JsonFields;
import dev.hitbox.io.json.JsonIn;
import dev.hitbox.io.json.JsonOut;
import dev.hitbox.io.json.JsonRequest;
import dev.hitbox.io.option.Option;
import dev.hitbox.io.option.Options;
import dev.hitbox.io.value.Names;
import dev.hitbox.query.paths.Conflict;
import dev.hitbox.query.paths.Mover;
import dev.hitbox.query.paths.Mover.Idle;
import dev.hitbox.query.paths.PathsQuery;
import dev.hitbox.query.paths.PathsQuery.Turns;
import dev.hitbox.query.paths.TimedPath;
import dev.hitbox.query.paths.Waypoint;
import dev.hitbox.scene.LayerPairs;
import dev.hitbox.scene.Scene;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;

/** The request and answer of {@code /v1/paths}. */
public final class PathsJson {
    public static final RequestReader<PathsQuery> READER = JsonRequest.reader(PathsJson::read)
            .withOptions(
                    Option.CLEARANCE, Option.PRECISION, Option.IDLE, Option.TURNS, Option.LAYER_PAIRS, Option.Y_AXIS)
            .withFiles("obstacles");

    /** As an object in a list, until its path is complete. */
    private static final int BYTES_PER_WAYPOINT_READ = 56;

    private static final Names<Idle> IDLE = Names.of(List.of(Idle.values()), idle -> List.of(Names.label(idle)));

    private PathsJson() {}

    private static PathsQuery read(JsonRequest request) {
        var movers = RouteJson.questions("movers", request, PathsJson::mover, Mover::with);
        var obstacles = request.scene("obstacles").optional();
        var layerPairs = LayerJson.pairs(request);
        request.fields(movers, obstacles, layerPairs);
        Options options = request.options();
        Idle idle = options.has(Option.IDLE) ? options.choice(Option.IDLE, Idle.ABSENT) : null;
        return new PathsQuery(
                movers.get().stream().map(mover -> mover.orIdle(idle)).toList(),
                obstacles.orElse(new Scene(request.in().budget())),
                options.nonNegative(Option.CLEARANCE, 0),
                options.has(Option.PRECISION)
                        ? OptionalDouble.of(options.nonNegative(Option.PRECISION, 0))
                        : OptionalDouble.empty(),
                options.layerPairs(layerPairs.orElse(LayerPairs.ALL)),
                options.has(Option.TURNS) ? options.choice(Option.TURNS, Turns.LITERAL) : null);
    }

    private static Mover mover(JsonRequest request) {
        var shape = JsonField.required("shape", request::shape);
        var path = JsonField.required("path", () -> path(request.in()));
        var idle = JsonField.optional("idle", () -> idle(request.in()));
        JsonFields.read(request.in(), shape, path, idle);
        return new Mover(shape.get(), path.get(), idle.orNull());
    }

    private static Idle idle(JsonIn in) {
        String name = in.text();
        return in.placed(() -> IDLE.require(name, "idle"));
    }

    private static TimedPath path(JsonIn in) {
        var waypoints = new ArrayList<Waypoint>();
        in.elements(() -> {
            in.budget().reserve(BYTES_PER_WAYPOINT_READ + TimedPath.BYTES_PER_WAYPOINT);
            double after = waypoints.isEmpty()
                    ? Double.NEGATIVE_INFINITY
                    : waypoints.get(waypoints.size() - 1).time();
            waypoints.add(waypoint(in, after));
        });
        if (waypoints.isEmpty()) {
            throw in.fault("The path is empty. Give waypoints such as {\"time\": 0, \"x\": 1, \"y\": 2}.");
        }
        var path = new TimedPath(waypoints);
        in.budget().release((long) BYTES_PER_WAYPOINT_READ * waypoints.size());
        return path;
    }

    private static Waypoint waypoint(JsonIn in, double after) {
        var time = JsonField.required("time", () -> timeAfter(in, after));
        var x = JsonField.required("x", in::number);
        var y = JsonField.required("y", in::number);
        var angle = JsonField.optional("angleDegrees", in::number);
        JsonFields.read(in, time, x, y, angle);
        return new Waypoint(time.get(), x.get(), y.get(), angle.orElse(0.0));
    }

    private static double timeAfter(JsonIn in, double after) {
        double time = in.number();
        if (time <= after) {
            throw in.fault("time is " + in.parser().getString() + " but must be later than that of the waypoint before."
                    + " Sort the path by time; to wait, repeat a place at a later time.");
        }
        return time;
    }

    public static void write(JsonOut out, PathsQuery query, List<Conflict> conflicts) {
        out.objects("conflicts", conflicts, conflict -> {
            out.number("a", conflict.a());
            out.text("kind", Names.label(conflict.kind()));
            out.number("b", conflict.b());
            out.text("idA", query.id(Conflict.Kind.MOVER, conflict.a()));
            out.text("idB", query.id(conflict.kind(), conflict.b()));
            out.number("start", conflict.start());
            out.number("end", conflict.end());
            out.vector("point", conflict.point());
        });
    }
}
